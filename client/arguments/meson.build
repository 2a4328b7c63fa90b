client_sources += files('args.c', 'attempts.c', 'connect.c', 'options.c', 'print.c')
