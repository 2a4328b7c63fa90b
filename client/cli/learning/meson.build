commands += ['learn', 'play', 'algorithms']
cli_sources += files('algorithms.c', 'explain.c', 'game.c', 'game_edits.c', 'grid.c', 'learn.c',
  'oom_backup.c', 'play.c', 'progress.c', 'prompt.c', 'run.c', 'summary.c')
cli_deps += dependency('libedit')
