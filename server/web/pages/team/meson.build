page_files += files('index.html', 'private.js', 'team.css', 'team.js')
