# yaml-language-server: $schema=../../schemas/pack.json
# What `pagelens crawl` knows of an address before it opens it. Each source is a regular expression, in any case of letters.
# It reads every source of these fields, so a generic pack adds one to add to them.
format: 2

groups:
  # No map shows these fields.
  crawl_address: {when: 'false'}

fields:
  # Of a parameter, as `name=value`: it says who came or from where, and changes nothing on the page.
  crawl_address.tracking:
    from:
      campaigns: "'^(utm_[a-z_]+|mtm_[a-z]+|pk_(campaign|kwd|source|medium)|mc_[ce]id|_ga|_gl|_hs(enc|mi)|mkt_tok|srsltid|spm)='"
      clicks: "'^([gd]clid|gclsrc|gad_source|[gw]braid|fbclid|msclkid|yclid|ttclid|twclid|igshid|ref_src|replytocom)='"
      sessions: "'^((php|j|asp)sess(ion)?id[a-z]*|sessid|cfid|cftoken|oscsid|zenid)='"
      # A short one may be the number of a story, or of a conference's talk.
      long-ids: "'^(s|sid|sess|session|session_?id)=([0-9a-f-]{16,}|[0-9a-z]{24,})$'"
      mixed-ids: "'^(sid|session_?id)=[0-9a-f]*([a-f][0-9]|[0-9][a-f])[0-9a-f]{4,}$'"
  # Of a parameter: it names the thing that the page is about.
  crawl_address.identity:
    from:
      names: "'^([a-z_-]*id|sku|isbn|ean|item|product|article|post|topic|thread|title|slug|no|nr|p|t|v)='"
  # Of a parameter: it narrows, sorts or lays out a list.
  crawl_address.facet:
    from:
      filters: "'^(filter|facet|selected_facets|refine|pref[nv]|attr|colou?r|size|brand|material|price|min_|max_|variant|rating|label|tag)[^=]*='"
      layouts: "'^((product_list_)?(sort|order|dir|mode|limit)[a-z_]*|per_?page|view|display|layout|q|query|search)='"
  # Of a path: it holds two such choices or more.
  crawl_address.facet_path:
    from:
      filters: "'(/(filter|colou?r|size|brand|material|price|sort|farbe|groesse|marke|couleur|taille|talla)[-_/=:,].*){2}'"
  # Of a parameter, or of the end of a path: the number of a list's page.
  crawl_address.paging:
    from:
      parameters: "'^(page[a-z_]*|pg|pagina|seite|strona|sayfa|start|offset|skip|from)=[0-9]+$'"
      cursors: "'^(cursor|after|before)=.+'"
      paths: "'/(page|pagina|seite|strona|sayfa)[-_/]?[0-9]+(/|[.][a-z]+)?$'"
  # Of a path with its query: a day, a week or a month.
  crawl_address.dated:
    from:
      paths: "'/[0-9]{4}[-/_](0?[1-9]|1[0-2]|w[0-9]{1,2})([-/_][0-9]{1,2})?/?([.][a-z]+)?([?]|$)'"
      values: "'=[0-9]{4}(-|/|%2f)[0-9]{1,2}([^0-9]|$)'"
      parameters: "'[?&][a-z_-]*(year|month|week|day|date|jahr|monat|datum|annee|mois|fecha)=-?[0-9]'"
      calendars: "'(calend|kalend|agenda|/cal/|/cal[?]|schedule)[a-z]*([.][a-z]+)?(/(day|week|month|year))?/?([?].*[0-9]|[-0-9/]+$)'"
  # Of a path with its query: to open it does something, whatever leads there.
  crawl_address.acting:
    from:
      sign-out: "'[/=](log[-_]?(out|off)|sign[-_]?(out|off)|abmelden|ausloggen|deconnexion|cerrar-sesion|uitloggen|wyloguj)([.][a-z]+)?([/?&]|$)'"
      cart: "'[/?&=](add[-_]?to[-_]?(cart|basket|bag|wishlist|compare)|remove_item)([.][a-z]+)?([/?&=]|$)'"
      cart-paths: "'/(cart|basket|wishlist|compare)/(add|remove|delete|clear|empty|change|update)([.][a-z]+)?([/?]|$)'"
      orders: "'[?&](action|act|do|op|cmd|task)=(add|buy|del|remove|destroy|trash|vote|unsubscribe)|[?&](delete|remove|_wpnonce)='"
      mail: "'/unsubscribe([/?]|$)'"
  # Of a path: no page.
  crawl_address.file:
    from:
      media: "'[.](jpe?g|png|gif|webp|avif|svg|ico|bmp|tiff?|heic|mp[34g]|m4[av]|mov|avi|mkv|webm|og[gv]|wav|flac|woff2?|[ot]tf|eot)$'"
      archives: "'[.](zip|t?gz|bz2|xz|zst|7z|rar|tar|iso|dmg|exe|msi|apk|deb|rpm|jar|whl|bin|wasm|docx?|xlsx?|pptx?|od[pst]|epub)$'"
      # A page about Node.js has such an ending too, but lies in no such folder.
      code: "'[.](css|ics|rss|atom|webmanifest)$|[.]min[.]js$|/(js|static|assets|scripts|dist)/.*[.]js$'"
  # Of a path: a start address that is a sitemap.
  crawl_address.sitemap:
    from:
      names: "'sitemap[^/]*[.](xml|txt)([.]gz)?$'"
  # No patterns, but the addresses to try. The first is tried also where robots.txt names sitemaps.
  crawl_address.usual_sitemaps:
    many: true
    from:
      places: "['/sitemap.xml', '/sitemap_index.xml', '/sitemap.xml.gz', 'sitemap.xml']"

tests:
  - name: places
    html: <h1>Rope</h1>
    expect:
      field('crawl_address.usual_sitemaps').first(): /sitemap.xml
