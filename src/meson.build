library_sources = files(
  'support/error.cpp', 'support/stack.cpp', 'support/text.cpp', 'support/version.cpp', 'support/work.cpp',
  'number/factor.cpp', 'number/figure.cpp', 'number/interval.cpp', 'number/rational.cpp',
  'algebra/dependence.cpp', 'algebra/derivative.cpp', 'algebra/form.cpp', 'algebra/form_sign.cpp',
  'algebra/limit.cpp', 'algebra/node.cpp', 'algebra/polynomial.cpp', 'algebra/real.cpp',
  'algebra/real_sign.cpp', 'algebra/real_text.cpp', 'algebra/scale.cpp', 'algebra/terms.cpp',
  'algebra/transcendental.cpp',
  'model/distribution.cpp', 'model/doubles.cpp', 'model/enclosure.cpp', 'model/formulas.cpp',
  'model/marginal.cpp', 'model/model.cpp', 'model/plan.cpp', 'model/rank.cpp',
  'model/kernel/block.cpp', 'model/kernel/chunk.cpp', 'model/kernel/net_sums.cpp',
  'model/kernel/parts.cpp', 'model/kernel/precise_form.cpp', 'model/kernel/product_form.cpp',
  'model/kernel/rbm_sums.cpp', 'model/kernel/scaled.cpp', 'model/kernel/total.cpp',
  'language/builtins.cpp', 'language/formula.cpp', 'language/interpreter.cpp', 'language/lexer.cpp',
  'language/operators.cpp', 'language/parse_expression.cpp', 'language/parse_file.cpp',
  'language/program.cpp', 'language/resolver.cpp', 'language/source.cpp', 'language/syntax.cpp',
  'language/value.cpp',
  'formats/array.cpp', 'formats/cells.cpp', 'formats/containers.cpp', 'formats/data_file.cpp',
  'formats/encoding.cpp', 'formats/file.cpp', 'formats/json.cpp', 'formats/json_parser.cpp',
  'formats/matlab.cpp', 'formats/model_arrays.cpp', 'formats/model_file.cpp', 'formats/model_json.cpp',
  'formats/numbers.cpp', 'formats/numpy.cpp', 'formats/sheet.cpp', 'formats/target_file.cpp',
  'formats/vectors.cpp',
  'check/certificate.cpp', 'check/datum.cpp', 'check/decide.cpp', 'check/evidence.cpp', 'check/header.cpp',
  'check/plan.cpp', 'check/recheck.cpp', 'check/release.cpp', 'check/replay.cpp', 'check/result.cpp',
  'check/route.cpp', 'check/sampler.cpp', 'check/selection.cpp', 'check/shards.cpp', 'check/walk.cpp',
  'check/witnesses.cpp', 'check/workspace.cpp',
  'construct/finders.cpp', 'construct/new_unit.cpp', 'construct/sharing.cpp', 'construct/spikes.cpp',
  'construct/tolerance.cpp', 'construct/training.cpp',
  'analysis/build.cpp', 'analysis/depth.cpp', 'analysis/evaluate.cpp', 'analysis/evaluate_exactly.cpp',
  'analysis/experiment.cpp', 'analysis/improve.cpp', 'analysis/sharing_error.cpp',
  'analysis/written_model.cpp',
  'report/digest.cpp', 'report/experiment.cpp', 'report/figures.cpp', 'report/made_models.cpp',
  'report/page.cpp', 'report/plot.cpp', 'report/studies.cpp', 'report/table.cpp',
  'report/verdicts_html.cpp', 'report/verdicts_text.cpp',
  'api/claims.cpp', 'api/log_z.cpp',
)
program_sources = files(
  'cli/build.cpp', 'cli/command.cpp', 'cli/depth.cpp', 'cli/eval.cpp', 'cli/experiment.cpp',
  'cli/improve.cpp', 'cli/inputs.cpp', 'cli/list.cpp', 'cli/main.cpp', 'cli/output.cpp', 'cli/recheck.cpp',
  'cli/sharing.cpp', 'cli/verify.cpp',
)

internal_headers = include_directories('.', '../include')
version_flag = '-DBOLTZCHECK_VERSION="@0@"'.format(meson.project_version())

core = static_library('boltzcheck', library_sources, embedded_proofs,
  cpp_args: version_flag,
  include_directories: internal_headers,
  dependencies: libraries,
  override_options: standard,
  install: true)
core_dep = declare_dependency(link_with: core, include_directories: internal_headers, dependencies: libraries)

# What another project gets: the library, and the public headers alone.
boltzcheck_dep = declare_dependency(link_with: core, include_directories: include_directories('../include'))
meson.override_dependency('boltzcheck', boltzcheck_dep)
