page_files += files(
  'ask.js', 'attempt.js', 'draft.js', 'editor.js', 'hypothesis.js', 'index.html', 'join.js', 'lab.css',
  'lab.js', 'notebook.js', 'notices.js', 'observations.js', 'table.js', 'trace.js', 'workbench.js')
