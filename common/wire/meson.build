common_sources += proto[0]
common_sources += files('arena.c', 'frame.c', 'task.c')
common_deps += [dependency('libprotobuf-c'), declare_dependency(sources: proto[1])]
