# Each folder adds to these lists.
common_sources = []
common_deps = []
learners = []

subdir('embed')
subdir('base')
subdir('model')
subdir('generate')
subdir('rules')
subdir('teacher')
subdir('oracle')
subdir('learn')
subdir('contest')
subdir('wire')
subdir('record')
subdir('draw')

common_lib = static_library('common', common_sources,
  include_directories: root, dependencies: common_deps)
common = declare_dependency(link_with: common_lib, include_directories: root,
  dependencies: common_deps)
