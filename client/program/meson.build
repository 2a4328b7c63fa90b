client_sources += files('batch.c', 'child.c', 'process_tree.c', 'line_buffer.c', 'program.c')
