# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: {en: Far Signal, pt: Sinal Distante}
about:
  en: Dice with symbols. Failures cancel successes, and threats cancel advantages.
  pt: Dados com símbolos. Falhas anulam sucessos, e ameaças anulam vantagens.

dice:
  help: [blank, blank, success, advantage, advantage, success advantage]
  skill: [blank, success, success, success, 2 success, advantage, advantage, 2 advantage]
  mastery: [blank, success, success, 2 success, 2 success, advantage, 2 advantage, success advantage, success advantage, triumph success]
  hindrance: [blank, blank, blank, failure, threat, failure threat]
  difficulty: [blank, failure, failure, 2 failure, threat, threat, 2 threat, failure threat]
  peril: [blank, failure, failure, 2 failure, 2 failure, threat, threat, 2 threat, failure threat, despair failure]

actions:
  test:
    inputs:
      skilled: {type: integer, default: 2, min: 0}
      mastered: {type: integer, default: 0, min: 0}
      helped: {type: integer, default: 0, min: 0}
      hard: {type: integer, default: 2, min: 0}
      perilous: {type: integer, default: 0, min: 0}
      hindered: {type: integer, default: 0, min: 0}
    steps:
      pool:
        roll: >-
          (skilled)d(skill) + (mastered)d(mastery) + (helped)d(help)
          + (hard)d(difficulty) + (perilous)d(peril) + (hindered)d(hindrance)
      net: {value: pool.success - pool.failure}
    outcomes: {success: net > 0, failure: otherwise}
    results:
      net: net
      edge: pool.advantage - pool.threat
      triumph: pool.triumph > 0
      despair: pool.despair > 0
    examples:
      success_at_a_price: {dice: [5, 2, 8, 7], outcome: success, results: {net: 2, edge: -3}}
      a_triumph_in_failure:
        given: {skilled: 0, mastered: 1, hard: 1}
        dice: [10, 4]
        outcome: failure
        results: {triumph: true}

words:
  pt: {test: teste, help: ajuda, skill: perícia, mastery: maestria, hindrance: estorvo, difficulty: dificuldade,
       peril: perigo, skilled: perito, mastered: mestre, helped: ajudado, hard: difícil, perilous: perigoso,
       hindered: estorvado, pool: parada, net: saldo, edge: margem, success: sucesso, failure: falha,
       advantage: vantagem, threat: ameaça, triumph: triunfo, despair: desespero}
