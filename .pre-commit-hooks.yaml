- id: permlens
  name: permlens
  description: Check Claude Code's permission rules
  language: golang
  # permlens finds the files itself, as `scopes` can name any JSON file.
  entry: permlens check .
  pass_filenames: false
  types: [json]
