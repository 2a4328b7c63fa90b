page_files += files(
  'chooser.js', 'hypothesis.js', 'index.html', 'player.js', 'steps.js', 'table.js', 'trees.js',
  'watch.css', 'watch.js')
