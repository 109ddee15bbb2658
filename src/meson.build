library_sources = run_command('sh', '-c', 'find . -name "*.cpp" -not -path "./cli/*" | sort', check: true).stdout().split()
program_sources = files(run_command('sh', '-c', 'find cli -name "*.cpp" | sort', check: true).stdout().split())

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
