test_sources = run_command('sh', '-c', 'find . -name "*_test.cpp" | sort', check: true).stdout().split()
program_tests = run_command('sh', '-c', 'find program -name "*_test.py" | cut -d/ -f2 | sort', check: true).stdout().split()

doctest = dependency('doctest', required: get_option('tests'))
if doctest.found()
  unit_tests = executable('unit_tests', 'main.cpp', test_sources,
    cpp_args: '-DBOLTZCHECK_TEST_DATA="@0@"'.format(meson.current_source_dir() / 'data'),
    override_options: ['optimization=0'],
    dependencies: [core_dep, doctest])
  test('unit', unit_tests, timeout: 900, priority: 1)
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
    depends: boltzcheck,
    suite: 'program',
    timeout: 900)
endforeach
