# Each folder names its `commands`, and adds its files to `cli_sources`.
cli_sources = files('help.c', 'main.c', 'output.c')
cli_deps = []
command_list = ''

# By folder: the name that `sibyl help` takes, and a title.
hosting = ['hosting', 'Targets, teams and tasks on a server']
teaching = ['teaching', 'Teaching a course']
groups = {
  'learning': ['learning', 'Learning a machine'],
  'hosting': hosting,
  'serving': hosting,
  'models': ['models', 'Converting and comparing models'],
  'contest': ['contests', 'Running a contest'],
  'classroom': teaching,
  'homework': teaching,
  'research': ['benchmarks', 'Benchmarks and logs'],
}

foreach folder, group : groups
  commands = []
  subdir(folder)
  foreach command : commands
    command_list += 'X(@0@, "@1@", "@2@") '.format(command, group[0], group[1])
  endforeach
endforeach
configure_file(output: 'command_list.h', configuration: {'SB_COMMANDS(X)': command_list})
