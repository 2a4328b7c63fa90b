page_files += files(
  'api.js', 'classroom.js', 'dom.js', 'draw.js', 'frame.js', 'icon.svg', 'layout.js', 'model.js', 'press.js', 'route.js',
  'session.js', 'style.css')
