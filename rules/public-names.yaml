# yaml-language-server: $schema=../schemas/pack.json
# The names that any pack may read, and give a value under `set`. Each keeps its type and meaning in every later release.
format: 2

public:
  # Any page.
  heading:
    type: Node
    means: The main heading.
  chrome:
    type: Node
    means: "What surrounds the content on every page of a site: navigation, header, footer and consent banner."
  sidebar:
    type: Node
    means: The columns and boxes beside the content.
  prose:
    type: Node
    means: The blocks that are plainly running text. The main content is judged by how it stands to them.
  said_once:
    type: Node
    means: The blocks that the main content leaves out where they are a copy of what it has already.
  images:
    type: Node
    means: "A pick: the `img` elements that are content, best first. `image()` gives their addresses."
  suggestions:
    type: Node
    means: The parts that offer other things beside the page's own.

  # What a schema asks about.
  subject:
    type: Json
    means: The embedded descriptions of what the page is about, best first.
  subject_kinds:
    type: Text
    means: "The words for that thing, such as `product`, which a property's name may hold besides its own."
  off_subject:
    type: Node
    means: The parts whose labels and values are about something else.

  # A list: hooks, which are empty until a site or platform sets them.
  tiles:
    type: Node
    means: "A hook: the cards of the list."
  tile_names:
    type: Node
    means: "A hook: the names in the tiles. Of several in one tile, the first counts."
  tile_prices:
    type: Node
    means: "A hook: the current prices in the tiles. Of several in one tile, the first counts."
  records:
    type: Record
    means: "A hook: items from embedded data, with a `name` and any of `price`, `url` and `image`."

  # A list.
  tile_items:
    type: Record
    means: The items that the tiles give, as a source of `list.items`.
  record_items:
    type: Record
    means: The items that the records give, each with the ref of its card, as a source of `list.items`.
  cards:
    type: Node
    means: "A pick: every card of the page's prevailing kind, found by shape, in page order."
  priced_cards:
    type: Node
    means: The repeated cards with a price and a link, and their siblings.
  listed_cards:
    type: Node
    means: "The cards of the page's own list: the tiles, or else the cards less suggestions and sidebars."
  card_names:
    type: Node
    means: "A pick: the elements that may be the name of a listed card, best first."
  card_prices:
    type: Node
    means: "A pick: the amounts that may be the price of a listed card, best first."
  listed_data:
    type: Json
    means: The entries of an embedded `ItemList` or `OfferCatalog`.

  # A product.
  product_title:
    type: Node
    means: The element that names the product.
  off_product:
    type: Node
    means: "What the page shows besides its product: chrome, priced cards and suggestions."
  product:
    type: Json
    means: The embedded descriptions that bear the product's name, JSON-LD first.
  whole_product:
    type: Json
    means: "`$product`, with the page's only JSON-LD product under any name, or an event that sells tickets."
  variant:
    type: Json
    means: The embedded variant that the address or the controls choose.
  offers:
    type: Json
    means: The embedded offers for the variant shown, or else all of the product's.
  prices:
    type: Node
    means: "A pick: the amounts that may be the product's price, best first."
  shown_price:
    type: Money
    means: The price that the page shows, which confirms an embedded one.
  sold_out_notice:
    type: Node
    means: The lines that say that the product is sold out, unless it can be bought.

  # Buying.
  buy_buttons:
    type: Node
    means: The buttons that buy the product. Set it to the site's own, and end with `?? $usual_buy_buttons`.
  usual_buy_buttons:
    type: Node
    means: The buy buttons that the generic rules find by their words and class names.
  cart_button:
    type: Node
    means: The buy button that `add_to_cart` clicks. Never one that orders at once.
  option_selects:
    type: Node
    means: The dropdowns for the product's options.
  option_buttons:
    type: Node
    means: The swatches and radio buttons for the product's options.
  option_choices:
    type: Node
    means: "What `add_to_cart` may choose from: `option` elements, buttons, and the entries of an open list."
  option_controls:
    type: Node
    means: The controls between the heading and the buy button, which the map lists early.

tests:
  - name: hooks-start-empty
    html: <h1>Oak stool</h1>
    expect: {$tiles: null, $tile_names: null, $tile_prices: null, $records: null, $heading: Oak stool}
