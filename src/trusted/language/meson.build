trusted_sources += files(
  'builtins.cpp',
  'formula.cpp',
  'interpreter.cpp',
  'lexer.cpp',
  'operators.cpp',
  'parse_expression.cpp',
  'parse_file.cpp',
  'program.cpp',
  'resolver.cpp',
  'source.cpp',
  'syntax.cpp',
  'value.cpp',
)
