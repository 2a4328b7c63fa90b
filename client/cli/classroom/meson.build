commands += [
  'lab_start', 'lab_list', 'lab_show', 'lab_link', 'lab_extend', 'lab_reset', 'lab_reveal',
  'lab_sweep', 'lab_close', 'lab_marks', 'lab_file', 'lab_answer']
cli_sources += files('file.c', 'lab_answer.c', 'lab_file.c', 'lecturer.c')
cli_sources += embed.process('labs/dfa-lab.json', 'labs/mealy-lab.json', 'labs/moore-lab.json',
                             'labs/obdd-lab.json')
