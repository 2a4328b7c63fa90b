commands += [
  'lab_start', 'lab_list', 'lab_show', 'lab_link', 'lab_extend', 'lab_reset', 'lab_reveal',
  'lab_sweep', 'lab_close', 'lab_marks', 'lab_file', 'lab_answer', 'lab_roster', 'gradebook']
cli_sources += files('file.c', 'gradebook.c', 'lab_answer.c', 'lab_file.c', 'lab_roster.c',
  'lecturer.c', 'marks.c')
cli_sources += embed.process('labs/dfa-lab.json', 'labs/mealy-lab.json', 'labs/moore-lab.json',
                             'labs/obdd-lab.json')
