# yaml-language-server: $schema=../schemas/pack.json
# The facts NAME, on a page of any type. What holds on one site alone goes into that site's pack:
# `rules suggest PAGE NAME.FIELD=VALUE... --write` puts it there.
format: FORMAT

let:
  # The names of the type and its properties are guesses from yours. `rules eval FOLDER '$declared.keys()'` has the real ones.
  all_declared: jsonld('SCHEMA') ?? microdata('SCHEMA')
  # A page that declares several is a list of them.
  declared: $all_declared.when($all_declared.count() == 1)

# How the text map shows the fields. A line that lacks its value is left out.
groups:
  NAME:
    key: NAME
    heading: HEADING
LINES

# Each is a key of `data.NAME` in the JSON map. Its sources are tried in order, after those of a site.
fields:
FIELDS
