test_sources = files(
  'api/api_test.cpp',
  'base/json/json_test.cpp',
  'base/layout/plot_test.cpp',
  'base/number/properties_test.cpp',
  'eval/formats/distribution_file_test.cpp',
  'eval/numerics/kernel_test.cpp',
  'eval/numerics/moments_test.cpp',
  'eval/numerics/wide_range_test.cpp',
  'fuzz/replay_test.cpp',
  'kernel/algebra/abridged_test.cpp',
  'kernel/algebra/properties_test.cpp',
  'kernel/language/errors_test.cpp',
  'kernel/logic/rules_test.cpp',
  'kernel/model/marginal_test.cpp',
  'kernel/verdict/judge_test.cpp',
  'prover/certificate/release_test.cpp',
  'prover/search/decide_test.cpp',
  'studies/construct/constructions_test.cpp',
  'studies/construct/training_test.cpp',
)
program_tests = [
  'accounting_test.py',
  'cache_test.py',
  'calc_test.py',
  'catalogue_test.py',
  'certificate_test.py',
  'checker_test.py',
  'constructions_test.py',
  'containers_test.py',
  'coq_replay_test.py',
  'coq_test.py',
  'counterexample_test.py',
  'docs_test.py',
  'editors_test.py',
  'eval_test.py',
  'experiment_test.py',
  'explain_test.py',
  'forgery_test.py',
  'formats_test.py',
  'gate_test.py',
  'install_test.py',
  'language_test.py',
  'lemma_syntax_test.py',
  'limits_test.py',
  'manual_test.py',
  'mathml_test.py',
  'moments_test.py',
  'mutation_test.py',
  'net_moments_test.py',
  'outline_test.py',
  'outputs_test.py',
  'printing_test.py',
  'proofs_test.py',
  'prover_test.py',
  'python_host_test.py',
  'python_interval_test.py',
  'python_reading_test.py',
  'python_test.py',
  'report_test.py',
  'sampler_test.py',
  'scripts_test.py',
  'second_opinion_test.py',
  'trust_test.py',
  'use_test.py',
  'verify_test.py',
]

# It is one header, and Debian 13 has no pkg-config file for it. Meson remembers a failed look for a header, even
# once it is installed, so the answer counts only while the tests are optional.
if get_option('tests').enabled() or cpp.has_header_symbol('doctest/doctest.h', 'DOCTEST_VERSION')
  assert(cpp.compiles('#include <doctest/doctest.h>\nstatic_assert(DOCTEST_VERSION >= 20400, "");'),
    'doctest 2.4 or later is needed')
  unit_tests = executable('unit_tests', 'main.cpp', test_sources,
    cpp_args: '-DBOLTZCHECK_TEST_DATA="@0@"'.format(meson.current_source_dir() / 'data'),
    override_options: ['optimization=0'],
    dependencies: core_dep)
  test('unit', unit_tests, timeout: 900, priority: 1)
  # The linker keeps the trust line: this takes the library whole, and nothing else.
  test('trusted-alone', executable('trusted_alone', 'kernel/logic/alone.cpp', link_whole: kernel, kwargs: common))
else
  # Tests that were not built must not look as if they passed.
  test('unit', python, args: ['-c', 'raise SystemExit("doctest is not installed: run scripts/test")'])
endif

# The distribution's modules belong to its own Python, which need not be the first on PATH.
test_python = find_program(get_option('test_python'), 'python3')
foreach file : program_tests
  test(file.replace('_test.py', ''), test_python,
    args: ['-B', '-m', 'unittest', 'discover', '--verbose', '-s', 'tests/program', '-p', file],
    env: {'BOLTZCHECK': boltzcheck.full_path(), 'BOLTZCHECK_BUILD': meson.project_build_root()},
    workdir: meson.project_source_root(),
    depends: [boltzcheck, checker, manuals, python_module],
    suite: 'program',
    timeout: 900)
endforeach
