project('example', 'cpp', default_options: ['cpp_std=c++17', 'buildtype=release'])

# An installed boltzcheck, found through pkg-config, or else a checkout in subprojects/boltzcheck.
boltzcheck = dependency('boltzcheck', allow_fallback: true)

example = executable('example', 'main.cpp', dependencies: boltzcheck)
test('example', example)
