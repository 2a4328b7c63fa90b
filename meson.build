project('sibyl', 'c',
  version: '0.3.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['c_std=c11', 'warning_level=2', 'werror=true', 'buildtype=release'])

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE', '-DSB_VERSION="@0@"'.format(meson.project_version()),
  '-Wshadow', '-Wvla', '-Wformat=2', '-Wstrict-prototypes', '-Wmissing-prototypes',
  '-Wno-missing-field-initializers',
  '-Wno-error=deprecated-declarations',  # newer libraries deprecate what Debian 12's still need
  language: 'c')
root = include_directories('.')

subdir('proto')
subdir('common')
subdir('server')
subdir('client')
subdir('packaging')
if get_option('tests')
  subdir('tests')
endif
