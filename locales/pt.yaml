# yaml-language-server: $schema=../schemas/pack.json
# Portuguese.
format: 2
locale: pt
tells: '(?-u:\b)(não|em|uma|um|seu|sua|ao|dos|mais|são|pelo|nossa)(?-u:\b)|ção|ções'
regions: [br, pt]

numbers:
  decimal: ','
  multipliers: {mil: 1000, milhões: 1000000}
dates:
  day_first: true
  months:
    - [janeiro]
    - [fevereiro, fev]
    - [março]
    - [abril, abr]
    - [maio, mai]
    - [junho]
    - [julho]
    - [agosto, ago]
    - [setembro, set]
    - [outubro, out]
    - [novembro]
    - [dezembro, dez]
  units: {dia: 86400, dias: 86400, hora: 3600, horas: 3600, minuto: 60, minutos: 60, segundo: 1, segundos: 1, seg: 1}
currencies:
  BRL: {signs: [reais]}

words:
  # Shopping
  add_to_cart:
    [adicionar ao carrinho, adicionar à sacola, adicionar ao cesto, colocar no carrinho, comprar agora, =comprar]
  cart: [carrinho, sacola, cesto]
  checkout: [finalizar compra, finalizar pedido, fechar pedido]
  in_stock: [em estoque, em stock, =disponível]
  stock_left: [restam, disponíveis]
  description_heading: [=descrição, =descrição do produto]
  out_of_stock:
    [esgotado, esgotada, indisponível, sem estoque, fora de estoque, sem stock, não disponível, não está disponível,
     =vendido, anúncio finalizado, anúncio pausado]
  preorder: [pré venda, pré encomenda]
  price: [preço]
  discount: [desconto, economize, poupe, promoção]
  shipping: [frete, entrega, portes, envio]
  brand: [marca, fabricante]
  rating: [avaliação, classificação, estrelas]
  review: [avaliações, opiniões]
  quantity: [quantidade, qtd]
  buy_otherwise: [comprar ingresso*, comprar bilhete*, dar lance]
  stock_aside: [se, loja*, quando]
  sku_label: [^referência, ^código, ^cód, código do produto, número do artigo]
  brand_label: [^marca, ^fabricante]
  old_price:
    [^de, antes, preço anterior, preço original, preço normal, pvp, preço recomendado, preço sugerido, preço de tabela,
     pvpr]
  side_cost:
    [^frete, ^portes, compras acima, economize, economia, poupe, por mês, parcelas, juros, cupom, com o código, mês,
     prestações, parcela]
  before_tax: [sem iva, s iva, mais iva, iva não incluído, sem impostos]
  after_tax: [com iva, c iva, iva incluído, impostos incluídos, com impostos]
  price_from: [desde, a partir de]
  up_to: [=a, =até]
  per_unit: [o kg, o quilo, por kg, por quilo, o litro, por litro, o metro, por metro, por 100*]
  on_top: [mais, inclus*, incluíd*]
  bid: [lance, lances, licitação, licitar]
  other_sellers:
    [outros vendedores, outras ofertas, outras lojas, novo a partir de, novos a partir de, usado a partir de,
     usados a partir de, novo desde, usado desde]
  out_of: [=de, =em, =estrelas de]
  stock_label: [^disponibilidade]
  free: [grátis, gratuit*]
  size: [tamanho]
  colour: [cor]
  choose: [^escolh*, ^selecion*]
  suggestions:
    [produtos relacionados, produtos similares, produtos semelhantes, também pode gostar, vistos recentemente,
     quem viu]
  sponsored: [=patrocinado]
  results: [resultados, produtos, itens, artigos]
  per_page: [por página]
  filter: [filtro, filtros, filtrar]
  sort: [ordenar, ordenação]
  load_more: [carregar mais, ver mais, mostrar mais]
  size_guide: [guia de tamanhos, tabela de medidas]

  # Paging and forms
  next_page: [=próximo, =próxima, =próximos, =seguinte, próxima página, página seguinte, =avançar]
  search: [buscar, busca, pesquisar, pesquisa]
  login: [entrar, iniciar sessão, fazer login]
  subscribe: [assinar, assine, assinatura, subscrever]
  previous_page: [=anterior, =anteriores, página anterior]
  last_page: [=último, =última, última página, =fim]
  older_items: [mais antigas, mais antigos, posts anteriores]
  newer_items: [mais recentes]
  page_number: [página]
  register: [cadastr*, registar, registrar, registo, criar conta, criar uma conta]
  recover_password: [esquec*, recuperar, recuperação, redefinir]
  contact_us: [contato, contacto, fale conosco, comentário*]
  send_form: [enviar]
  mailing_list: [novidades, assinar, assine, subscrever, receba]
  remember_me: [lembrar, lembre, manter conectado]
  sign_in_with: [com]
  field_username: [usuário, utilizador]
  field_password: [senha, palavra passe]
  field_again: [confirm*, repet*, repit*]
  field_email: [correio eletrónico]
  field_given_name: [primeiro nome, nome próprio]
  field_family_name: [sobrenome, apelido]
  field_name: [nome]
  field_full_name: [nome completo, seu nome]
  field_phone: [telefone, celular, telemóvel]
  field_postal_code: [cep, código postal]
  field_city: [cidade, localidade]
  field_country: [país]
  field_state: [estado, distrito]
  field_street: [endereço, morada, rua]
  field_company: [empresa]
  field_birth_date: [nascimento]
  field_subject: [assunto]
  field_message: [mensagem, comentário*]
  field_captcha: [caracteres da imagem, código da imagem]
  field_one_time_code: [código de verificação]
  field_coupon: [cupom, cupão, código promocional]
  field_card_number: [número do cartão]
  field_card_expiry: [validade]
  field_terms: [termos, aceito]
  private_field:
    [senha, palavra passe, frase secreta, frase de recuperação, código secreto, código de verificação,
     código de segurança, código de acesso, código de autenticação, código de recuperação, código de uso único,
     código de utilização única, chave api, chave de api, chave da api, chave secreta, chave privada, chave de acesso,
     número do cartão, número de cartão]
  not_private: [^pesquis*, nome do token, dica de senha, dica da senha]

  # Barriers
  cookie: [consentimento]
  accept: [aceitar, aceito, concordo, permitir todos, entendi, =permitir, permitir cookies, concordar]
  reject:
    [rejeitar, recusar, sem aceitar, não aceito, apenas necessários, apenas os necessários, somente essenciais,
     rejeito, recuso, não aceitar, não concordo, não concordar, não estou de acordo, não permitir, não permito,
     não consinto, não consentir, não autorizo, discordo, discordar, sem concordar, sem consentir, sem cookies,
     proíbe todos, apenas essenciais, somente necessários, apenas cookies necessários, apenas os cookies necessários,
     apenas cookies essenciais]
  negation: [não, sem, nenhum*]
  bot_check:
    [não é um robô, não sou um robô, você é humano, que é humano, é um ser humano, tráfego incomum,
     tráfego invulgar, solicitações automatizadas, verificando seu navegador, você foi bloqueado,
     muitas solicitações, os caracteres que você vê]
  not_found:
    [página não encontrada, página não existe, página que você procura, página que procura,
     página que você está procurando, página solicitada, encontrar a página, página não está disponível,
     erro 404]
  consent_notice:
    [sua privacidade, nós e os nossos parceiros, nós e nossos parceiros, tecnologias semelhantes,
     seu consentimento]
  consent_choices: [configurar, configurações, definições, personalizar, gerir, gerenciar, preferências]
  dismiss: [fechar, não obrigado, agora não, mais tarde, =pular, continuar comprando]
  bot_check_title: [=um momento, ^acesso negado, =acesso bloqueado, =verificação de segurança]
  server_fault: [erro interno, ocorreu um erro, algo deu errado, algo correu mal, serviço indisponível, em manutenção]
  error_title: [=erro, =não encontrado, =ops, =manutenção]
  home_page: [=início, página inicial, página principal]
  login_needed:
    [faça login para continuar, faça login para ver, entre para continuar, precisa estar logado,
     inicie sessão para continuar, sessão expirou, para continuar acesse sua conta]
  query_filler:
    [=o, =os, =as, =um, =uma, =de, =do, =da, =e, =ou, =são, =se, =que, =qual, =quem, =como, =onde, =quando, =quanto,
     =por, =para, =em, =no, =na, =com, =posso]
  read_on: [continuar lendo, continuar a ler, artigo completo]
  status_label: [erro, estado, código]
  not_the_author: [^editado, ^editada, editado por, última edição, resposta a]
  no_results:
    [nenhum resultado, sem resultados, 0 resultados, não encontramos, não encontrámos, não foram encontrados,
     nenhum produto encontrado, não retornou resultados, não há anúncios que]
  clear_filters: [limpar filtros, remover filtros]
  age_check:
    [verificação de idade, sua idade, maior de idade, maior de 18, maiores de 18, mais de 18 anos, 18 anos ou mais,
     idade legal, conteúdo adulto]
  age_confirm: [^sim, ^sou, ^tenho, ^entrar, ^confirmar, ^continuar]
  age_deny: [^não, menor, sair]
  region_block:
    [disponível no seu país, disponível em seu país, disponível na sua região, disponível em sua região,
     indisponível na sua região, disponível na sua localização]
  choose_country: [escolha seu país, escolha o seu país, selecione seu país, selecione o seu país]
  restock_alert: [avise me, me avise]

  # Page types
  cart_page: [=carrinho, seu carrinho, meu carrinho, =sacola, finalizar compra]
  order_total: [^total, valor total]
  settings_page: [configurações, definições, preferências]
  save_changes: [salvar, guardar]
  dashboard_page: [painel, =minha conta, =visão geral]
  sign_out: [=sair, terminar sessão]
  form_page: [contato, contacto, fale conosco, cadastr*, criar conta, formulário]
  search_page: [resultados da busca, resultados da pesquisa, resultados para]
  help_page: [perguntas frequentes, =ajuda, central de ajuda]
  docs_page: [documentação, manual, referência]
  docs_words: [editar esta página]
  product_section:
    [detalhes do produto, =descrição, especificações, ficha técnica, guia de tamanhos, produtos relacionados]
  sort_order: [ordenar]
  result_count: [resultados, produtos, itens]
  more_items: [carregar mais, próxima página]
  reply: [responder, =citar]
  forum_words: [^mensagens, membro, respostas]
  reading_time: [de leitura, publicado, atualizado]
  editorial_title: [^como, ^o que, ^por que, guia, dicas, melhores]
  service_title: [serviços, soluções, agência, consultoria, quem somos]
  sales_call: [comece agora, teste grátis, orçamento, fale conosco, =saiba mais]
  pitch_heading: [nossos serviços, nossos clientes, nossa equipe, como funciona, por que escolher]
  we: [noss*]
  docs_phrase: [por exemplo, seguinte*, por padrão, veja também]
  story_heading: [conclusão, sobre o autor, artigos relacionados, este artigo]

  # Main content
  site_talk:
    [newsletter, inscreva se, cadastre se, faça login, política de privacidade, usamos cookies,
     utiliza cookies, termos de uso, termos e condições, direitos reservados, marca registrada,
     links de afiliado*, lista de desejos, tente novamente, ative o javascript, seu navegador, última edição,
     compartilhe isso, siga nos, assine, assinante*, =publicidade, após a publicidade, depois da publicidade,
     compartilhe]
  side_heading:
    [relacionad*, semelhantes, também pode gostar, leia também, veja também, vistos recentemente,
     posts recentes, mais lidas, newsletter, sobre o autor, ^compartilh*, deixe um comentário, =comentários,
     =referências]
  credit_line: [foto, ^imagem, ^fonte, ^por, ^publicado, ^atualizado, de leitura]
  call_to_action: [fale conosco, entre em contato, ^descubra, ^conheça, nos comentários, teste grátis]
  onward: [^leia também, ^leia mais, ^veja também, ^veja mais, ^saiba mais, clique aqui]
  details_heading: [descrição, detalhes, características, especificações]
  opinions_heading: [avaliações, depoimentos]

  # Intents, flows and safety

  # Adding to the cart
  buy_now: [comprar agora, compre já, compra rápida, com 1 clique]
  add: [^adicionar]
  added_to_cart: [adicionado, adicionada]
  cart_refusal: [não foi possível, estoque insuficiente, quantidade máxima]
  size_xs: [^pp]
  size_s: [^p, ^pequen*]
  size_m: [^médi*]
  size_l: [^g, ^grande]
  size_xl: [^gg, ^extra grande]
  size_xxl: [^xgg]

  # Articles, videos and totals
  byline: [^por, ^autor, ^escrito por]
  views: [visualizações]
  subtotal: [subtotal]
  total: [total, a pagar]
  tax: [iva, impostos]
  remove: [remover, excluir]
  as_guest: [como convidado, como visitante, sem conta, sem cadastro]
  create: [^criar, ^novo, ^nova, ^adicionar, ^publicar, ^salvar, ^guardar]
  turn_away: [^cancelar, ^fechar, ^excluir, ^remover, ^descartar, ^voltar]

  # Bylines and dates
  credit: [escrito por, publicado por, postado por, ^autora, ^autores]
  credit_label: [^texto]
  outlet: [agência, universidade]
  and: [e]
  after_name: [em, publicado, atualizado]
  job_title: [jornalista, repórter, redator*, correspondente, colunista]
  no_author: [=redação, =da redação, =autor]
  published: [publicado, postado, ^data]
  updated: [atualizado, atualização, actualizado]
  other_date: [até, prazo, nascido]
  picture_credit: [foto, fotos, imagem]
  responses: [comentário*, respostas]

  # Recipes
  ingredients: [^os ingredientes, ^você vai precisar]
  method: [^modo de preparo, ^modo de preparação, ^modo de fazer, =preparo, =preparação, ^instruções, ^como fazer, ^passo a passo]
  step: [^passo, ^etapa]
  recipe_aside: [^dica, ^dicas, ^notas, ^utensílios, ^informação nutricional, ^compartilh*]
  kitchen: [colher*, xícara*, pitada, sal, açúcar, farinha, manteiga, ovo, ovos, leite, cebola*]
  servings: [pessoas, porções, doses]
  total_time: [tempo total, pronto em]
  prep_time: [preparo, preparação]
  cook_time: [cozimento, cozedura]

  # What controls are for
  read_more: [leia mais, ler mais, saiba mais, saber mais, mais informações, ver detalhes, =detalhes]
  export: [exportar, baixar, descarregar, copiar, imprimir]
  site_menu: [menu principal, abrir menu, navegação, ^voltar, =início]
  purchase: [comprar, compre]

  # Pages that wait for their scripts
  still_loading: [^carregando, =a carregar, =aguarde]
  needs_scripts: [ative o javascript, ativar o javascript, habilite o javascript, requer javascript]

glossary:
  fillers: o, os, de, do, da, um, uma
  before_unit: em
  names:
    product: produto, produtos, artigo
    items: resultados
    details: especificações, ficha técnica, detalhes
    name: nome
    title: título
    description: descrição, resumo
    url: ligação
    image: imagem, imagens
    language: idioma
    category: categoria, categorias
    tags: etiquetas
    author: autor, autora, autores
    publisher: editora
    date: data
    date_published: data de publicação, publicado em
    date_modified: atualizado em
    year: ano
    reviews: avaliações
    price: preço, preços
    original_price: preço original, preço anterior
    price_before_tax: preço sem iva
    price_with_tax: preço com iva
    tax: iva
    shipping_price: frete, portes
    currency: moeda
    discount: desconto
    availability: disponibilidade, disponível, em estoque, em stock
    stock: estoque
    stock_count: quantidade disponível, quantidade em estoque
    quantity: quantidade
    brand: marca
    manufacturer: fabricante
    seller: vendedor, vendido por
    condition: condição
    sku: referência, código do produto
    gtin: código de barras
    model: modelo
    colour: cor
    size: tamanho
    material: materiais, composição
    weight: peso
    net_weight: peso líquido
    dimensions: dimensões, medidas
    width: largura
    height: altura
    depth: profundidade
    length: comprimento
    capacity: capacidade
    power: potência
    warranty: garantia
    origin: origem, país de origem
    features: características
    pages: páginas, número de páginas
    rating: avaliação, classificação
    review_count: número de avaliações
    ingredients: ingredientes
    steps: modo de preparo, passos, instruções
    servings: porções, rendimento, doses
    total_time: tempo total
    prep_time: tempo de preparo, tempo de preparação
    cook_time: tempo de cozimento, tempo de cozedura
    cuisine: cozinha
    difficulty: dificuldade
    calories: calorias
    protein: proteínas
    fat: gorduras, gordura
    carbohydrates: carboidratos, hidratos de carbono
    duration: duração
    location: localização
    company: empresa
    address: endereço, morada
    city: cidade
    country: país
    phone: telefone
    salary: salário
    population: população, habitantes
  values:
    affirmative: sim
    negative: não
    absent: não se aplica
    in_stock: em estoque, em stock, disponível
    out_of_stock: esgotado, indisponível, sem estoque
    limit: até, a partir de, mais de, menos de
    pieces: apenas, restam, em, estoque, unidades, disponíveis
    new: novo
    used: usado
  units:
    g: gramas
    kg: quilos, quilogramas
    m: metros
    cm: centímetros
    in: polegadas
    l: litros
    min: minutos
    h: horas
    s: segundos

tests:
  - page: tests/pages/locales/pt.html
    url: https://shop.example.com.br/p/41
    expect: {type: product_detail, price: '1299.90', currency: BRL, availability: out_of_stock, barriers: [cookie_consent, out_of_stock]}
  # Only its words tell this page's language.
  - html: >-
      <script type="application/ld+json">{"@type": "BlogPosting", "headline": "Bule de cerâmica"}</script>
      <article><h1>Bule de cerâmica</h1><p>14 de outubro de 2024</p><p>O bule é feito à mão em um torno e não mancha com o uso.</p></article>
    url: https://example.com/blog/teapot
    expect: {locale: pt, date_published: '2024-10-14'}
