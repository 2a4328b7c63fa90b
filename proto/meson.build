proto = custom_target('proto',
  input: 'sibyl.proto',
  output: ['sibyl.pb-c.c', 'sibyl.pb-c.h'],
  command: [find_program('protoc-c'), '--proto_path=@CURRENT_SOURCE_DIR@', '--c_out=@OUTDIR@', '@INPUT@'])
install_data('sibyl.proto')
