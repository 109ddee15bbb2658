# Three libraries, so that the linker keeps the trust line. Each needs only those before it.
trusted_sources = []  # What a verdict rests on.
replay_sources = []   # What reads a certificate and hands it to that.
core_sources = []     # Constructions, analyses and the public API.
batched_sources = []  # Searches and reports, which join the core.
program_sources = []

foreach folder : [
  'trusted/support', 'trusted/number', 'trusted/algebra', 'trusted/logic', 'trusted/model',
  'trusted/language', 'trusted/claims',
  'numerics', 'formats', 'run', 'certificate',
  'construct', 'search', 'search/proof', 'analysis', 'report', 'api', 'cli',
]
  subdir(folder)
endforeach

internal_headers = include_directories('.', '../include')
version_flag = '-DBOLTZCHECK_VERSION="@0@"'.format(meson.project_version())
common = {'include_directories': internal_headers, 'dependencies': libraries, 'override_options': standard}
precompiled = '../pch/common.hpp'

trusted = static_library('boltzcheck-trusted', trusted_sources, embedded_proofs,
  cpp_args: version_flag,
  cpp_pch: precompiled,
  kwargs: common)
replay = static_library('boltzcheck-replay', replay_sources, cpp_pch: precompiled, kwargs: common)
# Compiled many files at a time, which halves the time that they take. A file then sees its neighbours' private
# names, so this is not for code that decides or encloses anything. The linter turns it off, with `b_pch`.
batched = static_library('boltzcheck-batched', batched_sources,
  include_directories: internal_headers,
  dependencies: libraries,
  override_options: standard + (get_option('b_pch') ? ['unity=on', 'unity_size=18'] : []))
core = static_library('boltzcheck', core_sources,
  objects: [
    trusted.extract_all_objects(recursive: false),
    replay.extract_all_objects(recursive: false),
    batched.extract_all_objects(recursive: false),
  ],
  cpp_pch: precompiled,
  install: not wheel,
  kwargs: common)
core_dep = declare_dependency(link_with: core, include_directories: internal_headers, dependencies: libraries)

# What another project gets: the library, and the public headers alone.
boltzcheck_dep = declare_dependency(link_with: core, include_directories: include_directories('../include'))
meson.override_dependency('boltzcheck', boltzcheck_dep)
