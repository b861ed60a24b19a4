# yaml-language-server: $schema=../../schemas/sheets.schema.json
# The Salt Crypt and the shore around it, all made up. In a campaign on crypt.yaml: load places.yaml
format: 1
ruleset: crypt.yaml

locations:
  # ================================================================ Three hexes
  village:
    text:
      en: A dozen tarred huts lean on each other above the tide line.
      pt: Uma dúzia de cabanas alcatroadas se escora acima da linha da maré.
    notes:
      en: The harbour master pays 200 silver for the bell that was stolen from her tower.
      pt: A capitã do porto paga 200 de prata pelo sino roubado da torre dela.
    exits: [dunes]
    scene: {place: settlement, wanderers: shore_folk}
    side: villagers
    creatures:
      harbour_master: {hp: 6, ac: 10, morale: 8}
  dunes:
    text: {en: Cart tracks wander inland between the dunes., pt: Marcas de carroça seguem por entre as dunas.}
    exits: [salt_pans]
    scene: {place: wilderness, terrain: easy, wanderers: shore_folk}
  salt_pans:
    text:
      en: White flats glare to the horizon. A doorway stands alone in the middle of them.
      pt: A planície branca ofusca até o horizonte. No meio dela há um portal solitário.
    exits: [stair]
    scene: {place: wilderness, terrain: rough, wanderers: shore_folk}

  # ================================================================ Six rooms
  stair:
    text: {en: Crusted steps lead down out of the light., pt: Degraus cobertos de sal descem para longe da luz.}
    exits: [guardroom, cistern]
    scene: {place: dungeon, ambient: low}
    creatures:
      rat: {count: 2d4}
  guardroom:
    text: {en: Dice rattle on a barrel head., pt: Dados rolam sobre a tampa de um barril.}
    notes:
      en: They run to the bell chamber if their morale breaks.
      pt: Se o moral deles quebrar, correm para a câmara do sino.
    exits: [bell_chamber]
    scene: {place: dungeon}
    side: smugglers
    creatures:
      smuggler: {count: 3}
    items: {torches: , preserved_rations: {quantity: 1d6}}
  cistern:
    text: {en: Black water fills the room to the knee., pt: A água negra enche a sala até os joelhos.}
    notes: {en: The spider waits in the vault above., pt: A aranha espera na abóbada.}
    exits: [ossuary]
    scene: &deep {place: dungeon, ambient: dark}
    hidden: true
    creatures:
      spider:
  ossuary:
    text: {en: The bones here have been sorted by size., pt: Os ossos daqui foram separados por tamanho.}
    notes: {en: Roll on the hoard table for a search., pt: Quem procurar rola na tabela de tesouro.}
    exits: [shrine]
    scene: *deep
    creatures:
      ghoul: {count: 1d3}
  bell_chamber:
    text: {en: A rope hangs from a hole in the roof., pt: Uma corda pende de um buraco no teto.}
    notes: {en: Pulling it brings the witch., pt: Puxar a corda atrai a bruxa.}
    exits: [shrine]
    scene: *deep
  shrine:
    text: {en: A woman sits on the altar and hums., pt: Uma mulher cantarola sentada no altar.}
    notes: {en: She would trade the bell for a song., pt: Ela trocaria o sino por uma canção.}
    scene: *deep
    creatures:
      salt_witch:
    items: {silver_bell: {like: bell}}
