# yaml-language-server: $schema=../schemas/pack.json
# French.
format: 2
locale: fr
tells: '(?-u:\b)(les|et|pour|vous|votre|avec|dans|sur|une|est|du|au|aux)(?-u:\b)'
regions: [fr]

numbers:
  decimal: ','
  multipliers: {million: 1000000, millions: 1000000}
dates:
  day_first: true
  months:
    - [janvier, janv]
    - [février, févr]
    - [mars]
    - [avril, avr]
    - [mai]
    - [juin]
    - [juillet, juil]
    - [août]
    - [septembre]
    - [octobre]
    - [novembre]
    - [décembre]
  units: {jour: 86400, jours: 86400, heure: 3600, heures: 3600, mn: 60, seconde: 1, secondes: 1}

words:
  # Shopping
  add_to_cart:
    [ajouter au panier, ajouter à mon panier, ajout au panier, mettre dans le panier, acheter maintenant, =acheter,
     j'achète]
  cart: [panier]
  checkout: [passer la commande, valider la commande, valider mon panier, =commander, =payer]
  in_stock: [en stock, =disponible]
  stock_left: [plus que, disponibles, restants]
  description_heading: [=description du produit, =descriptif]
  out_of_stock:
    [rupture de stock, épuisé, épuisée, indisponible, plus disponible, hors stock, non disponible, pas disponible,
     en rupture, plus en stock, plus en vente, =vendu, victime de son succès]
  preorder: [précommande, précommander]
  price: [prix]
  discount: [réduction, remise, économisez, promo, soldes]
  shipping: [livraison, frais de port, expédition, de port, frais d'envoi]
  brand: [marque, fabricant]
  rating: [=note, étoiles, sur 5]
  review: [avis, évaluations]
  quantity: [quantité, qté]
  buy_otherwise: [acheter des billets, réserver des billets, =enchérir, =précommander]
  stock_aside: [si, magasin*, lorsque]
  sku_label: [^référence, ^réf, référence produit, code produit, code article, numéro d'article, numéro de l'objet]
  brand_label: [^marque, ^fabricant]
  old_price:
    [au lieu de, ancien prix, prix conseillé, prix d'origine, prix initial, prix habituel, avant, prix public,
     prix de vente conseillé, pvc, ppc, prix barré, prix de référence]
  side_cost:
    [^livraison, ^frais de port, d'achat, d'achats, économisez, économie, par mois, mois, sans frais, éco part*,
     écopart*, dont, avec le code, prix membre, prix club, mensualité*, fois]
  before_tax: [ht, h t, htva, hors taxe, hors taxes, hors tva]
  after_tax: [ttc, t t c, tvac, tva incluse, tva comprise, taxes incluses, toutes taxes comprises]
  price_from: [à partir de, dès]
  up_to: [=à]
  per_unit:
    [le kg, le kilo, au kg, au kilo, par kg, le litre, au litre, par litre, le mètre, au mètre, les 100*, pour 100*]
  on_top: [hors, inclus*, compris*, en sus]
  bid: [enchère, enchères, enchérir, mise à prix, mise de départ]
  other_sellers:
    [autres vendeurs, autres marchands, autres offres, vendeurs partenaires, neuf à partir de, neufs à partir de,
     occasion à partir de, occasions à partir de, neuf dès, neufs dès, occasion dès]
  out_of: [=sur, =étoiles sur]
  stock_label: [^disponibilité]
  free: [gratuit*, offert*]
  size: [taille, pointure]
  colour: [couleur, coloris]
  choose: [^choisi*, ^sélectionne*, ^veuillez]
  suggestions:
    [produits similaires, articles similaires, aimerez aussi, également aimer, récemment consultés, également acheté,
     produits associés]
  sponsored: [=sponsorisé]
  results: [résultats, produits, articles]
  per_page: [par page]
  filter: [filtre, filtres, filtrer]
  sort: [trier, =tri]
  load_more: [voir plus, afficher plus, charger plus, plus de produits]
  size_guide: [guide des tailles]

  # Paging and forms
  next_page: [=suivant, =suivante, =suivants, =suiv, page suivante, articles suivants, résultats suivants]
  search: [recherche, rechercher, chercher]
  login: [connexion, se connecter, connectez vous, s'identifier]
  subscribe: [abonner, abonnez, abonne, abonnement]
  previous_page: [=précédent, =précédente, =précédents, =préc, page précédente]
  last_page: [=dernier, =dernière, dernière page, =fin]
  older_items: [plus anciens, anciens articles, articles précédents]
  newer_items: [plus récents]
  page_number: [page]
  register:
    [inscription, inscrire, inscrivez, inscris, créer un compte, créer mon compte, créez votre compte,
     créer votre compte, nouveau client]
  recover_password: [oublié, réinitialis*, récupér*, perdu, nouveau mot de passe]
  contact_us: [contact*, commentaire*, votre demande]
  send_form: [envoyer, soumettre]
  mailing_list: [lettre d'information, infolettre, abonner, abonnez]
  remember_me: [se souvenir, rester connecté, mémoriser]
  sign_in_with: [avec]
  field_username: [identifiant, nom d'utilisateur, pseudo*]
  field_password: [mot de passe]
  field_again: [confirm*, répét*, retape*]
  field_email: [courriel, adresse électronique]
  field_given_name: [prénom]
  field_family_name: [nom de famille]
  field_name: [nom]
  field_full_name: [nom complet, nom et prénom, nom prénom, prénom et nom]
  field_phone: [téléphone, portable, tél]
  field_postal_code: [code postal]
  field_city: [ville, commune, localité]
  field_country: [pays]
  field_state: [région, département, province]
  field_street: [adresse, rue]
  field_company: [société, entreprise]
  field_birth_date: [naissance]
  field_subject: [sujet, objet]
  field_message: [message, commentaire*, demande]
  field_captcha: [recopiez, anti spam]
  field_one_time_code: [code de vérification, code à usage unique]
  field_coupon: [code promo, code de réduction]
  field_card_number: [numéro de carte]
  field_card_expiry: [expiration]
  field_terms: [conditions, j'accepte]
  private_field:
    [mot de passe, phrase de passe, phrase secrète, phrase de récupération, code secret, code confidentiel,
     code de vérification, code de sécurité, code d'accès, code d'authentification, code de récupération,
     code de secours, code sms, code reçu, usage unique, code à 6 chiffres, jeton, clé api, clé d'api, clé secrète,
     clé privée, clé d'accès, numéro de carte, numéro de la carte, cryptogramme, numéro de sécurité sociale]
  not_private: [^recherche*, nom du jeton, nom de la clé, titulaire, carte de fidélité]

  # Barriers
  cookie: [traceurs, témoins]
  accept:
    [accepter, j'accepte, tout autoriser, d'accord, j'ai compris, accepte, =autoriser, autoriser les cookies,
     je consens, =c'est bon]
  reject:
    [refuser, je refuse, rejeter, sans accepter, uniquement les cookies nécessaires, uniquement nécessaires,
     pas accepter, n'accepte pas, n'accepte aucun, pas d'accord, pas autoriser, n'autorise pas, pas consentir,
     ne consens pas, ne rien accepter, sans consentir, sans consentement, sans cookies, je rejette, tout interdire,
     nécessaires uniquement, essentiels uniquement, uniquement les cookies essentiels, uniquement les nécessaires,
     seulement les cookies nécessaires]
  negation: [pas, sans, aucun*, rien]
  bot_check:
    [pas un robot, êtes un humain, êtes humain, êtes vous un robot, êtes vous humain, non pas à un robot,
     trafic inhabituel, trafic exceptionnel, requêtes automatisées, vérification de votre navigateur,
     vous avez été bloqué, trop de requêtes, les caractères que vous voyez, faites glisser vers la droite]
  not_found:
    [page introuvable, page non trouvée, page est introuvable, page n'existe pas, page n'existe plus,
     page que vous cherchez, page que vous recherchez, page demandée, page n'est pas disponible, erreur 404]
  consent_notice: [votre vie privée, nous et nos partenaires, avec votre accord, traceurs, votre consentement]
  consent_choices: [paramétrer, paramètres, personnaliser, gérer, préférences, plus d'options]
  dismiss: [fermer, non merci, pas maintenant, plus tard, =ignorer, continuer mes achats]
  bot_check_title: [=un instant, ^accès refusé, =accès bloqué, =vérification de sécurité, =vérification requise]
  server_fault:
    [erreur interne, une erreur est survenue, une erreur s'est produite, un problème est survenu,
     service indisponible, en maintenance]
  error_title: [=erreur, =introuvable, =oups]
  home_page: [accueil]
  login_needed:
    [connectez vous pour continuer, connectez vous pour voir, connectez vous pour accéder,
     vous devez être connecté, vous devez vous connecter, connexion requise, session a expiré]
  query_filler:
    [=le, =la, =les, =un, =une, =des, =de, =du, =et, =ou, =est, =sont, =je, =on, =il, =que, =qui, =quoi, =quel,
     =quelle, =quels, =comment, =où, =quand, =pourquoi, =combien, =pour, =dans, =sur, =avec, =au, =aux, =en, =ce,
     =peut, =faut, =est-ce, =qu'est-ce]
  read_on: [lire la suite, continuer à lire, continuer la lecture, poursuivre la lecture, suite de cet article]
  status_label: [erreur, statut]
  not_the_author: [^modifié, modifié par, dernière modification, édité par, réponse à]
  no_results:
    [aucun résultat, 0 résultat, 0 résultats, pas de résultat*, aucun produit ne correspond,
     aucun produit trouvé, aucun article ne correspond, aucun article trouvé, n'avons rien trouvé,
     aucune annonce]
  clear_filters: [effacer les filtres, réinitialiser les filtres, tout effacer]
  age_check:
    [vérification de l'âge, votre âge, âge légal, plus de 18 ans, avez vous 18 ans, au moins 18 ans,
     êtes vous majeur, être majeur, réservé aux adultes, personnes majeures]
  age_confirm: [^oui, ^j'ai, ^je suis, ^entrer, ^confirmer, ^valider, ^continuer]
  age_deny: [^non, pas, moins, quitter, mineur]
  region_block:
    [disponible dans votre pays, disponible dans votre région, disponible dans votre zone,
     indisponible dans votre pays, accessible depuis votre pays, accessible dans votre pays,
     depuis votre position géographique]
  choose_country: [choisissez votre pays, sélectionnez votre pays, changer de pays]
  restock_alert: [prévenez moi, me prévenir, m'avertir, m'alerter]

  # Page types
  cart_page: [=panier, votre panier, mon panier, =paiement, récapitulatif de commande]
  order_total: [^total, montant total]
  settings_page: [paramètres, préférences, réglages]
  save_changes: [enregistrer, sauvegarder]
  dashboard_page: [tableau de bord, =mon compte]
  sign_out: [déconnexion, se déconnecter]
  form_page: [contact*, inscription, créer un compte, formulaire, mot de passe oublié]
  search_page: [résultats de recherche, résultats de la recherche, résultats pour, =recherche]
  help_page: [questions fréquentes, foire aux questions, =aide, centre d'aide]
  docs_page: [documentation, manuel, référence]
  docs_words: [modifier cette page, voir la source]
  product_section:
    [détails du produit, description du produit, caractéristiques, fiche technique, avis clients, guide des tailles,
     vous aimerez aussi]
  sort_order: [trier, tri par, prix croissant]
  result_count: [résultats, produits, articles]
  more_items: [charger plus, page suivante]
  reply: [répondre, =citer]
  forum_words: [inscrit, ^messages, membre, réponses]
  reading_time: [de lecture, publié, mis à jour]
  editorial_title: [^comment, ^pourquoi, guide, conseils, les meilleur*]
  service_title: [solutions, agence, cabinet, à propos, tarifs]
  sales_call: [commencer, essai gratuit, devis, contactez nous, prendre rendez vous, =en savoir plus]
  pitch_heading: [nos services, nos clients, notre équipe, comment ça marche, pourquoi choisir]
  we: [notre, nos]
  docs_phrase: [par exemple, suivant*, par défaut, voir aussi]
  story_heading: [conclusion, articles similaires, sommaire, cet article]

  # Main content
  site_talk:
    [newsletter, infolettre, abonnez vous, inscrivez vous, connectez vous, politique de confidentialité,
     utilisons des cookies, utilise des cookies, conditions générales, conditions d utilisation,
     droits réservés, marque déposée, liens affiliés, liste d envies, veuillez réessayer, activer javascript,
     votre navigateur, dernière édition, partager cet article, gestion des cookies, vos données personnelles,
     aux abonnés, déjà abonné, suivez nous, soutenez, faire un don, =publicité, mentions légales,
     partager cet, partager sur, adresse e mail ne sera]
  side_heading:
    [similaires, connexes, aimerez aussi, aussi aimer, à lire aussi, même sujet, récemment consultés,
     articles récents, les plus lus, newsletter, à propos de l auteur, ^partager, laisser un commentaire,
     =commentaires, =références, lire aussi, voir aussi, à lire également, dans la même, plus d articles,
     =mots clés]
  credit_line: [^crédit*, ^par, ^publié, ^mis à jour, ^mots clés, de lecture, photo]
  call_to_action:
    [contactez nous, écrivez nous, ^découvrez, ^profitez, ^essayez, dans les commentaires, essai gratuit]
  onward:
    [^lire aussi, ^à lire, ^voir aussi, lire la suite, ^en savoir plus, ^sur le même, cliquez ici, ^retrouvez]
  details_heading: [caractéristiques, fiche technique]
  opinions_heading: [avis clients, =avis, témoignages]

  # Intents, flows and safety

  # Adding to the cart
  buy_now: [acheter maintenant, achat immédiat, achat express, en 1 clic]
  add: [^ajouter]
  added_to_cart: [ajouté au, ajoutée au, ajouté à, a été ajouté*, bien ajouté*]
  cart_refusal: [pas pu être ajouté*, impossible d'ajouter, stock insuffisant, quantité maximale]
  size_xs: [^très petit*]
  size_s: [^petit*]
  size_m: [^moyen*]
  size_l: [^grand*]
  size_xl: [^très grand*]
  size_xxl: [^très très grand*]

  # Articles, videos and totals
  byline: [^par, ^auteur, ^écrit par]
  views: [vues]
  subtotal: [sous total]
  total: [total, à payer]
  tax: [tva, taxes]
  remove: [supprimer, retirer]
  as_guest: [en tant qu'invité, comme invité, sans compte, sans créer de compte]
  create: [^créer, ^nouveau, ^nouvelle, ^ajouter, ^publier, ^enregistrer]
  turn_away: [^annuler, ^fermer, ^supprimer, ^réinitialiser, ^retour, ^aperçu]

  # Bylines and dates
  credit: [écrit par, publié par, rédigé par, posté par, propos recueillis par, ^auteurs, ^autrice, ^auteure]
  credit_label: [^texte]
  outlet: [agence, université]
  and: [et, avec]
  after_name: [publié, mis à jour, dans, pour]
  job_title: [journaliste, rédacteur, rédactrice, en chef, correspondant*, envoyé spécial, envoyée spéciale]
  no_author: [=rédaction, =la rédaction, =auteur]
  published: [publié, posté, mis en ligne, date de publication]
  updated: [mis à jour, mise à jour, modifié, dernière modification]
  other_date: [jusqu'au, date limite, né le, née le, inscrit]
  picture_credit: [crédit]
  responses: [commentaire*, réponses, réactions]

  # Recipes
  ingredients: [^les ingrédients, ^liste des ingrédients, ^il vous faut]
  method: [=la préparation, ^préparation de, ^étapes, ^les étapes, =réalisation, =la recette, ^marche à suivre, ^méthode]
  step: [^étape]
  recipe_aside: [^astuce*, ^conseil*, ^ustensiles, ^matériel, ^valeurs nutritionnelles, ^partage*, ^imprimer]
  kitchen: [cuillère*, cuill, pincée, gousse*, sel, sucre, farine, beurre, œuf*, oeuf*, lait, oignon*, poivre]
  servings: [personnes, parts]
  total_time: [temps total, durée totale, prêt en]
  prep_time: [temps de préparation]
  cook_time: [cuisson]

  # What controls are for
  read_more: [lire la suite, lire plus, en savoir plus, plus d info*, =détails, voir les détails, lire l article]
  export: [exporter, télécharger, copier, imprimer]
  site_menu: [menu principal, ouvrir le menu, ^retour, =accueil]
  purchase: [acheter, achetez, commander]

  # Pages that wait for their scripts
  still_loading: [=chargement, chargement en cours, veuillez patienter]
  needs_scripts: [activer javascript, activez javascript, nécessite javascript]

glossary:
  fillers: le, la, les, l, de, du, des, d, un, une, est
  before_unit: en
  names:
    product: produit, produits
    items: résultats
    details: caractéristiques techniques, fiche technique
    name: nom, désignation
    title: titre
    description: résumé, descriptif
    url: lien
    language: langue
    category: catégorie, catégories, rubrique
    tags: mots clés
    author: auteur, autrice, auteurs
    publisher: éditeur
    date_published: date de publication, publié le, date de parution
    date_modified: mis à jour le, date de modification
    year: année
    reviews: avis
    price: prix, tarif, prix de vente
    original_price: ancien prix, prix barré, prix conseillé, prix d'origine
    price_before_tax: prix ht
    price_with_tax: prix ttc
    tax: tva
    shipping_price: frais de port, frais de livraison
    currency: devise, monnaie
    discount: remise, réduction
    availability: disponibilité, disponible, en stock
    stock_count: quantité en stock, quantité disponible
    quantity: quantité
    brand: marque
    manufacturer: fabricant
    seller: vendeur, vendu par
    condition: état
    sku: référence, réf, code produit
    gtin: code barre, code barres
    model: modèle, numéro de modèle, numéro du modèle de l'article
    colour: couleur, coloris
    size: taille
    material: matière, matières, matériau, matériaux
    weight: poids
    net_weight: poids net
    width: largeur
    height: hauteur
    depth: profondeur
    length: longueur
    capacity: capacité, contenance
    power: puissance
    warranty: garantie
    origin: origine, pays d'origine, fabriqué en
    features: caractéristiques, points forts
    pages: nombre de pages
    rating: évaluation, note moyenne, note
    review_count: nombre d'avis
    steps: étapes
    servings: personnes, parts, nombre de personnes
    total_time: temps total
    prep_time: temps de préparation, préparation
    cook_time: temps de cuisson, cuisson
    difficulty: difficulté
    protein: protéines
    fat: lipides, matières grasses
    carbohydrates: glucides
    duration: durée
    location: lieu
    company: entreprise, société
    address: adresse
    city: ville
    country: pays
    salary: salaire
    population: habitants
    area: superficie
  values:
    affirmative: oui
    negative: non
    absent: non applicable, non renseigné
    in_stock: en stock, disponible
    out_of_stock: épuisé, rupture de stock, en rupture de stock, indisponible
    limit: jusqu'à, à partir de, dès, plus de, moins de
    pieces: plus, que, en, seulement, pièces, articles, exemplaires, disponibles, restants
    new: neuf
    used: occasion, d'occasion
  units:
    g: grammes
    kg: kilogrammes
    in: pouces
    h: heures
    s: secondes

tests:
  - page: tests/pages/locales/fr.html
    url: https://shop.example.fr/p/41
    expect: {type: product_detail, price: '1299.00', currency: EUR, availability: out_of_stock, barriers: [cookie_consent, out_of_stock]}
  # Only its words tell this page's language.
  - html: >-
      <script type="application/ld+json">{"@type": "BlogPosting", "headline": "Théière en grès"}</script>
      <article><h1>Théière en grès</h1><p>14 février 2024</p><p>Cette théière est tournée à la main et passe au lave-vaisselle.</p></article>
    url: https://example.com/blog/teapot
    expect: {locale: fr, date_published: '2024-02-14'}
