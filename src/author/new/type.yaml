# yaml-language-server: $schema=../schemas/pack.json
# The type NAME, on any site. What holds on one site alone goes into that site's pack:
# `rules suggest PAGE type=NAME FIELD=VALUE... --write` puts it there.
format: FORMAT

let:
  # The names of the type and its properties are guesses from yours. Check them against schema.org.
  declared: "[jsonld('SCHEMA'), microdata('SCHEMA')]"

# Of the types that reach their threshold, the one furthest above it wins. `rules explain PAGE --only types` has the scores.
types:
  NAME:
    threshold: 5
    signals:
      # A page that declares several is a list of them.
      declared: +25 if $declared.count() == 1

# How the text map shows the fields. A line that lacks its value is left out.
groups:
  NAME:
    types: [NAME]
    heading: HEADING
LINES

# Each is a key of `data` in the JSON map. Its sources are tried in order, after those of a site.
fields:
FIELDS
