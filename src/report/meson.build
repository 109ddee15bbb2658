core_sources += files(
  'digest.cpp',
  'experiment.cpp',
  'figures.cpp',
  'made_models.cpp',
  'page.cpp',
  'plot.cpp',
  'studies.cpp',
  'table.cpp',
  'verdicts_html.cpp',
  'verdicts_text.cpp',
)
