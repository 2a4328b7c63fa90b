common_sources += files(
  'csv.c', 'fields.c', 'file.c', 'json.c', 'map.c', 'memory.c', 'names.c', 'random.c',
  'status.c', 'text.c', 'vec.c', 'busy_poll.c')
common_deps += [
  dependency('jansson'), dependency('libsodium'), dependency('libxxhash'),
  cc.find_library('csv'), cc.find_library('unistring'), cc.find_library('m')]
