test_sources = run_command('sh', '-c', 'find . -name "*_test.cpp" | sort', check: true).stdout().split()

unit_tests = executable('unit_tests', 'main.cpp', test_sources,
  cpp_args: '-DBOLTZCHECK_TEST_DATA="@0@"'.format(meson.current_source_dir() / 'data'),
  override_options: ['optimization=0'],
  dependencies: [core_dep, dependency('doctest')])
test('unit', unit_tests, timeout: 900)
