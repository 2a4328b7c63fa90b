page_files += files('index.html', 'organise.js')
