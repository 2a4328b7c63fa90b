common_sources += proto[0]
common_sources += files('arena.c', 'certificate.c', 'frame.c', 'machine.c', 'task.c', 'tls.c', 'words.c')
common_deps += [dependency('libprotobuf-c'), dependency('gnutls'), declare_dependency(sources: proto[1])]
