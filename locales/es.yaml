# yaml-language-server: $schema=../schemas/pack.json
# Spanish.
format: 2
locale: es
tells: '(?-u:\b)(el|los|las|y|tu|tus|más|al|sus|nuestros?|hay)(?-u:\b)'
regions: [es, mx, ar, cl, pe]

numbers:
  decimal: ','
  multipliers: {mil: 1000, millones: 1000000}
dates:
  day_first: true
  months:
    - [enero, ene]
    - [febrero]
    - [marzo]
    - [abril, abr]
    - [mayo]
    - [junio]
    - [julio]
    - [agosto, ago]
    - [septiembre, setiembre]
    - [octubre]
    - [noviembre]
    - [diciembre, dic]
  units: {día: 86400, días: 86400, hora: 3600, horas: 3600, minuto: 60, minutos: 60, segundo: 1, segundos: 1, seg: 1}

words:
  # Shopping
  add_to_cart:
    [añadir al carrito, añadir a la cesta, añadir al carro, agregar al carrito, agregar al carro, agregar a la bolsa,
     añadir a la bolsa, comprar ahora, =comprar]
  cart: [carrito, cesta, carro]
  checkout: [finalizar compra, tramitar pedido, realizar pedido, =pagar]
  in_stock: [en stock, en existencia, hay existencias, =disponible]
  stock_left: [quedan, disponibles]
  description_heading: [=descripción, =descripción del producto]
  out_of_stock:
    [agotado, agotada, sin stock, sin existencias, no disponible, fuera de stock, no está disponible, agotados,
     agotadas, descatalogado, =vendido, publicación finalizada, publicación pausada]
  preorder: [preventa, reservar ahora]
  price: [precio]
  discount: [descuento, ahorra, ahorras, rebaja*]
  shipping: [envío, envíos, entrega]
  brand: [marca, fabricante]
  rating: [valoración, calificación, estrellas]
  review: [opiniones, reseñas, valoraciones]
  quantity: [cantidad]
  buy_otherwise:
    [comprar entradas, comprar entrada, comprar tickets, comprar ticket, comprar boletos, =pujar, reservar ahora]
  stock_aside: [si, tienda*, cuando]
  sku_label: [^referencia, ^código, ^cód, código de producto, código del producto, número de artículo]
  brand_label: [^marca, ^fabricante]
  old_price:
    [antes, pvp, pvpr, precio anterior, precio original, precio habitual, precio normal, precio recomendado,
     precio de lista, precio regular, precio sugerido]
  side_cost:
    [^envío, gastos de envío, pedidos superiores, compras superiores, ahorra, ahorras, ahorro, al mes, cuotas, meses,
     cupón, con código, precio socio, mes, cuota, plazos, mensual*]
  before_tax: [sin iva, más iva, iva no incluido, iva excluido, sin impuestos, antes de impuestos]
  after_tax: [con iva, iva incluido, iva incl, iva inc, impuestos incluidos, con impuestos]
  price_from: [desde, a partir de]
  up_to: [=a, =hasta]
  per_unit: [el kg, el kilo, por kg, por kilo*, el litro, por litro, el metro, por metro, por 100*, los 100*]
  on_top: [más, incluid*, incl, aparte]
  bid: [puja, pujas, pujar, precio de salida]
  other_sellers:
    [otros vendedores, más vendedores, otras ofertas, otras tiendas, nuevo desde, nuevos desde, usado desde,
     usados desde, segunda mano desde]
  out_of: [=de, =sobre, =estrellas de]
  stock_label: [^disponibilidad]
  free: [gratis, gratuit*]
  size: [talla, talle, tamaño]
  colour: [color]
  choose: [^elige, ^elegir, ^selecciona*, ^seleccione]
  suggestions:
    [productos relacionados, productos similares, también te puede, te puede interesar, vistos recientemente,
     también compraron]
  sponsored: [=patrocinado]
  results: [resultados, productos, artículos]
  per_page: [por página]
  filter: [filtro, filtros, filtrar]
  sort: [ordenar]
  load_more: [cargar más, ver más, mostrar más]
  size_guide: [guía de tallas]

  # Paging and forms
  next_page: [=siguiente, =siguientes, página siguiente, siguiente página, =próxima, =próximo, =sig]
  search: [buscar, búsqueda]
  login: [iniciar sesión, inicia sesión, acceder, ingresar]
  subscribe: [suscrib*, suscripción]
  previous_page: [=anterior, =anteriores, página anterior]
  last_page: [=último, =última, última página, =final]
  older_items: [entradas antiguas, entradas anteriores, más antiguas, más antiguos]
  newer_items: [más recientes, entradas siguientes]
  page_number: [página]
  register: [regístrate, registrarse, registrarme, registro, registrar, crear cuenta, crear una cuenta]
  recover_password: [olvid*, recuperar, recuperación, restablecer, recordar contraseña]
  contact_us: [contact*, contáct*, comentario*, consulta]
  send_form: [enviar]
  mailing_list: [boletín, suscrib*, novedades]
  remember_me: [recordarme, recuérdame, mantener la sesión, no cerrar sesión]
  sign_in_with: [con]
  field_username: [usuario]
  field_password: [contraseña, clave, nip]
  field_again: [confirm*, repet*, repit*]
  field_email: [correo]
  field_given_name: [primer nombre, nombre de pila]
  field_family_name: [apellido*]
  field_name: [nombre]
  field_full_name: [nombre completo, nombre y apellido*]
  field_phone: [teléfono, móvil, celular]
  field_postal_code: [código postal, =cp]
  field_city: [ciudad, localidad, población]
  field_country: [país]
  field_state: [provincia, estado]
  field_street: [dirección, calle, domicilio]
  field_company: [empresa, compañía]
  field_birth_date: [nacimiento]
  field_subject: [asunto]
  field_message: [mensaje, comentario*, consulta]
  field_captcha: [caracteres de la imagen, código de la imagen]
  field_one_time_code: [código de verificación]
  field_coupon: [cupón, código promocional, código de descuento]
  field_card_number: [número de tarjeta, número de la tarjeta]
  field_card_expiry: [caducidad, vencimiento]
  field_terms: [términos, condiciones, acepto]
  private_field:
    [contraseña, clave de acceso, clave secreta, clave de seguridad, clave dinámica, clave privada, clave api,
     clave de api, frase de recuperación, frase secreta, número secreto, código secreto, código de verificación,
     código de seguridad, código de acceso, código de autenticación, código de recuperación, código sms, un solo uso,
     código de 6 dígitos, número de tarjeta, número de la tarjeta, número de seguridad social,
     número de la seguridad social]
  not_private:
    [^buscar, palabra clave, palabras clave, clave de producto, clave del producto, nombre del token, titular]

  # Barriers
  cookie: [consentimiento]
  accept: [aceptar, acepto, de acuerdo, permitir todas, entendido, =permitir, permitir cookies, consiento]
  reject:
    [rechazar, denegar, sin aceptar, no acepto, solo necesarias, solo las necesarias, solo esenciales, rechazo,
     no aceptar, no estoy de acuerdo, no de acuerdo, en desacuerdo, no consiento, no consentir,
     no doy mi consentimiento, no permitir, no permito, sin consentir, sin consentimiento, sin cookies,
     descartar todas, declinar, solo cookies necesarias, solo las cookies necesarias, solo cookies esenciales,
     solo las esenciales]
  negation: [^no, sin, ningun*]
  bot_check:
    [no eres un robot, no es un robot, no soy un robot, eres humano, eres un ser humano, es un ser humano,
     tráfico inusual, solicitudes automatizadas, comprobando tu navegador, comprobando su navegador,
     has sido bloqueado, demasiadas solicitudes, los caracteres que ves, mantén pulsado para]
  not_found:
    [página no encontrada, página no existe, página que buscas, página que busca, página que estás buscando,
     página solicitada, encontrar la página, encontrado la página, página no está disponible]
  consent_notice: [tu privacidad, su privacidad, nosotros y nuestros socios, tecnologías similares, consentimiento]
  consent_choices: [configurar, configuración, personalizar, gestionar, preferencias, más opciones]
  dismiss: [cerrar, no gracias, ahora no, más tarde, =omitir, seguir comprando]
  bot_check_title:
    [=un momento, ^acceso denegado, =acceso bloqueado, =verificación de seguridad, =comprobación de seguridad]
  server_fault:
    [error interno, se ha producido un error, ha ocurrido un error, algo salió mal, algo ha ido mal,
     servicio no disponible, en mantenimiento]
  error_title: [=no encontrado, =ups, =vaya, =mantenimiento]
  home_page: [=inicio, página de inicio, página principal, al inicio]
  login_needed:
    [inicia sesión para continuar, inicia sesión para ver, inicie sesión para continuar, debes iniciar sesión,
     debe iniciar sesión, sesión ha caducado, sesión ha expirado]
  query_filler:
    [=el, =la, =los, =las, =un, =una, =de, =del, =y, =o, =es, =son, =se, =que, =qué, =cuál, =quién, =cómo, =dónde,
     =cuándo, =cuánto, =cuántos, =por, =para, =en, =con, =al, =puedo, =hay]
  read_on: [seguir leyendo, continuar leyendo, artículo completo]
  status_label: [estado, código]
  not_the_author: [^editado, ^editada, editado por, última edición, respuesta a]
  no_results:
    [sin resultados, no hay resultados, 0 resultados, ningún resultado, no se encontraron, no se han encontrado,
     no hemos encontrado, no encontramos, no hay productos que, no hay publicaciones que]
  clear_filters: [borrar filtros, limpiar filtros, quitar filtros]
  age_check:
    [verificación de edad, tu edad, su edad, mayor de edad, mayor de 18, mayores de 18, edad legal,
     solo para adultos, contenido para adultos]
  age_confirm: [^sí, ^soy, ^tengo, ^entrar, ^confirmar, ^continuar, ^ingresar]
  age_deny: [^no, menor, salir]
  region_block:
    [disponible en tu país, disponible en su país, disponible en tu región, disponible en su región,
     disponible en tu ubicación, disponible en tu zona, acceder desde tu país]
  choose_country: [elige tu país, selecciona tu país, seleccione su país, cambiar de país]
  restock_alert: [avísame, avisarme, notificarme]

  # Page types
  cart_page: [=carrito, =cesta, tu carrito, tu cesta, mi cesta, carrito de compra*, finalizar compra]
  order_total: [^total, importe total]
  settings_page: [ajustes, configuración, preferencias]
  save_changes: [guardar]
  dashboard_page: [panel de control, =mi cuenta, =resumen]
  sign_out: [cerrar sesión]
  form_page: [contacto, registro, regístrate, crear cuenta, formulario, solicitud]
  search_page: [resultados de búsqueda, resultados de la búsqueda, resultados para]
  help_page: [preguntas frecuentes, =ayuda, centro de ayuda]
  docs_page: [documentación, manual, referencia]
  docs_words: [editar esta página, ver código fuente]
  product_section:
    [detalles del producto, =descripción, especificaciones, opiniones de clientes, guía de tallas,
     productos relacionados]
  sort_order: [ordenar]
  result_count: [resultados, productos, artículos]
  more_items: [cargar más, página siguiente]
  reply: [responder, =citar]
  forum_words: [^mensajes, registrado, miembro, respuestas]
  reading_time: [de lectura, publicado, actualizado]
  editorial_title: [^cómo, ^qué, ^por qué, guía, consejos, mejores]
  service_title: [servicios, soluciones, agencia, consultoría, quiénes somos]
  sales_call: [empezar, empieza, prueba gratis, presupuesto, contáctanos, =más información]
  pitch_heading: [nuestros servicios, nuestros clientes, nuestro equipo, cómo funciona, por qué elegir*]
  we: [nuestr*]
  docs_phrase: [por ejemplo, siguiente*, por defecto, véase]
  story_heading: [conclusión, sobre el autor, artículos relacionados, este artículo]

  # Main content
  site_talk:
    [boletín, suscríbete, regístrate, inicia sesión, política de privacidad, política de cookies,
     utilizamos cookies, utiliza cookies, términos y condiciones, derechos reservados, marca registrada,
     enlaces de afiliado*, lista de deseos, inténtalo de nuevo, activa javascript, tu navegador,
     última edición, comparte esto, uso de cookies, síguenos, síganos, suscriptor*, suscríbase, =publicidad,
     aviso legal, compartir en, comparte este, correo electrónico no será, descarga la app]
  side_heading:
    [relacionad*, similares, también te puede, te puede interesar, vistos recientemente, entradas recientes,
     lo más leído, boletín, suscríbete, sobre el autor, ^compart*, deja un comentario, deja una respuesta,
     =comentarios, =referencias, lee también, más noticias, más leído*, últimas noticias, te recomendamos,
     =etiquetas]
  credit_line: [foto, ^imagen, ^fuente, ^por, ^publicado, ^actualizado, ^etiquetas, de lectura]
  call_to_action:
    [contáctanos, contacta con, escríbenos, ^descubre, ^prueba, ^únete, en los comentarios, prueba gratuita]
  onward:
    [^lee también, ^lea también, ^leer más, ^lee más, ^ver más, ^ver también, ^mira también,
     ^te puede interesar, ^le puede interesar, ^más información, sigue leyendo, seguir leyendo, clic aquí]
  details_heading: [descripción, detalles, características, especificaciones]
  opinions_heading: [opiniones, reseñas, valoraciones, testimonios]

  # Intents, flows and safety

  # Adding to the cart
  buy_now: [comprar ahora, comprar ya, compra rápida, en 1 clic]
  add: [^añadir, ^agregar]
  added_to_cart: [añadido, añadida, agregado, agregada, se ha añadido, agregaste]
  cart_refusal: [no se pudo, no se puede añadir, stock insuficiente, cantidad máxima]
  size_xs: [^extra pequeñ*, ^extra chic*]
  size_s: [^pequeñ*, ^chic*]
  size_m: [^median*]
  size_l: [^grande]
  size_xl: [^extra grande]
  size_xxl: [^doble extra grande]

  # Articles, videos and totals
  byline: [^por, ^autor, ^escrito por]
  views: [visualizaciones, reproducciones, vistas]
  subtotal: [subtotal]
  total: [total, a pagar]
  tax: [iva, impuestos]
  remove: [eliminar, quitar]
  as_guest: [como invitado, sin cuenta, sin registrarse, sin registro]
  create: [^crear, ^nuevo, ^nueva, ^añadir, ^publicar, ^guardar]
  turn_away: [^cancelar, ^cerrar, ^eliminar, ^borrar, ^descartar, ^restablecer, ^volver, ^vista previa]

  # Bylines and dates
  credit: [escrito por, publicado por, redactado por, ^autora, ^autores]
  credit_label: [^texto]
  outlet: [agencia, universidad]
  and: [y]
  after_name: [publicado, actualizado, para]
  job_title: [periodista, redactor*, corresponsal, enviado especial]
  no_author: [=redacción, =autor]
  published: [publicado, ^fecha]
  updated: [actualizado, actualización, modificado]
  other_date: [hasta el, fecha límite, nacido]
  picture_credit: [foto, fotos, imagen]
  responses: [comentario*, respuestas]

  # Recipes
  ingredients: [^los ingredientes, ^lista de ingredientes, ^necesitas]
  method:
    [=preparación, =elaboración, ^instrucciones, =pasos, ^paso a paso, ^cómo hacer, ^cómo preparar, ^modo de preparación,
     ^procedimiento]
  step: [^paso]
  recipe_aside: [^nota, ^notas, ^consejo*, ^sugerencia*, ^utensilios, ^información nutricional, ^compartir]
  kitchen: [cucharada*, cucharadita*, taza*, pizca, sal, azúcar, harina, huevo*, leche, cebolla*, aceite]
  servings: [personas, raciones, porciones, comensales]
  total_time: [tiempo total, listo en]
  prep_time: [preparación]
  cook_time: [cocción, cocinado]

  # What controls are for
  read_more: [leer más, seguir leyendo, más información, saber más, ver detalles, =detalles]
  export: [exportar, descargar, descarga, copiar, imprimir]
  site_menu: [=menú, menú principal, abrir menú, navegación, =atrás, ^volver, =inicio]
  purchase: [comprar, compra ahora]

  # Pages that wait for their scripts
  still_loading: [^cargando, =espere por favor]
  needs_scripts: [activa javascript, activar javascript, habilitar javascript, requiere javascript]

glossary:
  fillers: el, la, los, las, de, del, un, una, es
  before_unit: en
  names:
    product: producto, productos, artículo
    items: resultados
    details: especificaciones, ficha técnica, detalles
    name: nombre
    title: título, titular
    description: descripción, resumen
    url: enlace
    image: imagen, imágenes
    language: idioma
    category: categoría, categorías
    tags: etiquetas
    author: autor, autora, autores
    publisher: editorial
    date: fecha
    date_published: fecha de publicación, publicado
    date_modified: actualizado, fecha de actualización
    year: año
    reviews: reseñas, opiniones
    price: precio, precios, precio de venta
    original_price: precio original, precio anterior, precio habitual
    price_before_tax: precio sin iva
    price_with_tax: precio con iva
    tax: iva
    shipping_price: gastos de envío, coste de envío, costo de envío
    currency: moneda, divisa
    discount: descuento
    availability: disponibilidad, disponible, en stock
    stock: existencias, inventario
    stock_count: unidades disponibles, cantidad disponible
    quantity: cantidad
    brand: marca
    manufacturer: fabricante
    seller: vendedor, vendido por
    condition: condición
    sku: referencia, código de producto
    gtin: código de barras
    model: modelo
    size: talla, tamaño
    material: materiales, composición
    weight: peso
    net_weight: peso neto
    dimensions: dimensiones, medidas
    width: ancho, anchura
    height: alto, altura
    depth: profundidad, fondo
    length: largo, longitud
    capacity: capacidad
    power: potencia
    warranty: garantía
    origin: origen, país de origen, hecho en
    features: características
    pages: páginas, número de páginas
    rating: valoración, puntuación, calificación
    review_count: número de reseñas, número de opiniones
    ingredients: ingredientes
    steps: pasos, instrucciones, elaboración
    servings: raciones, porciones, comensales
    total_time: tiempo total
    prep_time: tiempo de preparación
    cook_time: tiempo de cocción
    cuisine: cocina
    difficulty: dificultad
    calories: calorías
    protein: proteínas
    fat: grasas, grasa
    carbohydrates: carbohidratos, hidratos de carbono
    duration: duración
    location: ubicación, lugar
    company: empresa
    address: dirección
    city: ciudad
    country: país
    phone: teléfono
    salary: salario, sueldo
    population: población, habitantes
    area: superficie
  values:
    affirmative: sí
    absent: no aplica, no aplicable
    in_stock: en stock, disponible, en existencia
    out_of_stock: agotado, sin stock, no disponible, sin existencias
    limit: hasta, desde, más de, menos de
    pieces: solo, quedan, queda, en, unidades, disponibles
    new: nuevo
    used: usado, segunda mano
  units:
    g: gramos
    kg: kilogramos
    m: metros
    cm: centímetros
    in: pulgadas
    l: litros
    min: minutos
    h: horas
    s: segundos

tests:
  - page: tests/pages/locales/es.html
    url: https://shop.example.mx/p/41
    expect: {type: product_detail, price: '1299.00', currency: MXN, availability: out_of_stock, barriers: [cookie_consent, out_of_stock]}
  # Only its words tell this page's language.
  - html: >-
      <script type="application/ld+json">{"@type": "BlogPosting", "headline": "Tetera de gres"}</script>
      <article><h1>Tetera de gres</h1><p>14 de enero de 2024</p><p>La tetera está hecha a mano y el esmalte resiste los lavados.</p></article>
    url: https://example.com/blog/teapot
    expect: {locale: es, date_published: '2024-01-14'}
