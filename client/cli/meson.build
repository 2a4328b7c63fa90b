# Each folder names its `commands`, and adds its files to `cli_sources`.
cli_sources = files('help.c', 'main.c', 'output.c')
cli_deps = []
command_list = ''

headings = {
  'learning': 'Learning',
  'hosting': 'With a server',
  'serving': 'With a server',
  'models': 'Models',
  'contest': 'Contests',
  'classroom': 'Teaching',
  'research': 'Benchmarks',
}

foreach folder, heading : headings
  commands = []
  subdir(folder)
  foreach command : commands
    command_list += 'X(@0@, "@1@") '.format(command, heading)
  endforeach
endforeach
configure_file(output: 'command_list.h', configuration: {'SB_COMMANDS(X)': command_list})
