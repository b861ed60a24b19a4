# yaml-language-server: $schema=../../schemas/ruleset.schema.json
# Hora do Combate: the texts of the rule file in Portuguese, each under its path.
texts:
  pt:
    about: Combates no d20, em que o ataque precisa superar a classe de armadura e quem cai sangra.
    rulings.natural_20_hits.about: O texto diz que o 1 sempre erra, e nada sobre o 20.
    rulings.action_economy.about: >-
      Diz-se que a ação de movimento gasta o turno, mas há trechos que a juntam a um ataque. Escolha uma ação por turno
      (aceleração dá as duas), padrão e movimento para todos, ou uma ação com o andar de graça.
    rulings.ties_pass_checks.about: >-
      O texto não define o que é um teste. Aqui é um d20 com bônus, e igualar a dificuldade passa.
    rulings.stabilize_dc.about: >-
      A dificuldade do teste de Constituição para parar de sangrar. Não está no texto; vem do jogo do qual ele deriva.
    rulings.heal_dc.about: >-
      A dificuldade do teste de Cura para estancar o sangramento de alguém. Não está no texto; valor emprestado.
    rulings.usual_severity.about: >-
      Dano baixo sangra 1 e dano alto 2, mas nenhum é definido. Vale este, salvo se o árbitro escolher o outro.
    rulings.odd_half_rounds_up.about: >-
      A morte vem na metade negativa do total. Com 25 PV isso é -13 se esta decisão vale, e -12 se não.
    rulings.minions_bleed.about: >-
      O texto só fala de personagens. Se esta decisão não vale, uma criatura marcada como lacaio morre com 0.
    rulings.infirmary_only.about: O texto cura com uma noite na enfermaria, e nada diz de outros leitos.
    rulings.rounds_in_an_hour.about: >-
      O texto não dá duração à rodada. Seis segundos é valor emprestado, para que uma noite possa passar.
    rulings.feint_zeroes_ac.about: >-
      A finta está escrita como CA 0, com cobertura e tudo. Se esta decisão não vale, o alvo só perde a Destreza.
    rulings.touch_is_opposed.about: >-
      O ataque de toque vai contra Reflexos, e o texto não diz se o inimigo rola. Se não rola, vale 10 mais Reflexos.
    rulings.shoot_unseen.about: >-
      Atirar exige ver o alvo, mas a camuflagem total dá 50% de falha. Se vale, disparos correm esse risco como os
      golpes.
    conditions.prone.about: Não dá modificador; levantar-se é ação de movimento.
    conditions.attacking.about: Seus ataques ainda podem continuar.
    conditions.balking.say: A montaria não obedece nesta rodada.
    functions.ac_formula.about: A classe de armadura.
    functions.connects.about: Se uma jogada de ataque tem sucesso. O 1 natural nunca tem.
    functions.to_pass.about: O menor total que passa num teste.
    functions.is_dead.about: A morte vem na metade negativa dos PV totais.
    shared.involuntary.about: Acontece com a criatura, então não depende de ela poder agir.
    shared.referee.inputs.mod.about: Modificador a critério do árbitro.
    shared.standard_action.refuse.spent.say: Não lhe resta ação padrão neste turno.
    shared.attack_action.about: Vários ataques são uma só ação padrão, sem movimento entre eles.
    shared.attack_action.refuse.reins.say: Guiar a montaria gastou o turno.
    shared.attack_action.refuse.spent.say: Não lhe resta ataque neste turno.
    shared.move_action.refuse.spent.say: Não lhe resta ação de movimento neste turno.
    shared.spell.about: O texto não tem magias. Uma regra da casa acrescenta uma como ação que usa isto.
    shared.spell.refuse.unknown.say: Não conhece essa magia.
    shared.at_a_foe.refuse.target_dead.say: O alvo já está morto.
    shared.at_a_foe.refuse.own_target.say: O alvo tem de ser outra criatura.
    shared.any_attack.inputs.bonus.about: Bônus base de ataque.
    shared.obstacles.refuse.total_cover.say: Não se ataca quem tem cobertura total.
    shared.against_ac.inputs.ac.about: A classe de armadura do inimigo, sem a cobertura.
    shared.against_ac.inputs.target_dex.about: Só conta se a finta tira apenas a Destreza.
    shared.in_reach.inputs.reach.about: 1,5 para Pequenos e Médios; mais com tamanho ou certas armas.
    shared.in_reach.inputs.flanking.about: Um aliado consciente luta do lado oposto.
    shared.in_reach.refuse.too_far.say: O inimigo está fora de alcance.
    shared.at_range.inputs.range.about: O alcance da arma; 0 se não for controlado.
    shared.at_range.inputs.engaged.about: Quem atira está a até 1,5 m de um inimigo de pé.
    shared.damage.about: O dano de todo ataque termina aqui, então um acerto crítico se escreve uma vez só.
    shared.duel.reading: >-
      Quem defende vence o empate e não gasta ação, e o tamanho não conta. Manobra é ataque, então cobertura total a
      impede e camuflagem pode frustrá-la; cobertura parcial só soma na CA. Inconscientes não rolam contra ela.
    shared.duel.inputs.attack.about: O bônus de ataque corpo a corpo de quem ataca.
    shared.duel.inputs.defense.about: O bônus de ataque corpo a corpo de quem defende.
    shared.wounded.refuse.dead.say: Já morreu.
    shared.wounded.refuse.marked_dead.say: Já morreu.
    shared.bleeder.refuse.dead.say: Já morreu.
    shared.bleeder.refuse.awake.say: Ninguém sangra com mais de 0 PV.
    shared.bleeder.refuse.stable.say: Não está sangrando.
    actions.armor_class.about: O número que um ataque precisa superar.
    actions.armor_class.reading: >-
      Meio nível arredonda para baixo. Destreza é o próprio modificador, como o exemplo do texto a soma.
    actions.initiative.about: O lugar de um combatente na ordem.
    actions.initiative.reading: Um d20 com bônus, uma vez por combate. No empate vale o bônus, e depois rola-se de novo.
    actions.surprise.about: Ataque surpresa ou aparência inofensiva age primeiro seja qual for a iniciativa.
    actions.surprise.reading: Dá o primeiro lugar na primeira rodada, e nada mais.
    actions.surprise.refuse.too_late.say: O combate já começou. Declare isto antes ou mude a ordem.
    actions.attack.about: A jogada de ataque contra um inimigo, corpo a corpo. Empate erra.
    actions.attack.reading: O dano é só o dos dados, e ataques extras não têm penalidade.
    actions.attack.refuse.beyond_arms_length.say: O inimigo está fora de alcance.
    actions.attack.steps.not_drawn.say: Não empunha arma de corpo a corpo, então golpeia desarmado.
    actions.shoot.about: Ataca à distância, com flecha ou bola de fogo. Atirar em combate corpo a corpo é mais difícil.
    actions.shoot.reading: >-
      A distância não dá penalidade, mas com o alvo a até 1,5 m já é corpo a corpo. Uma bola de fogo é um ataque contra
      um alvo.
    actions.shoot.refuse.not_in_hand.say: Não empunha arma de disparo. Ponha uma na mão, ou informe os dados da arma.
    actions.shoot.refuse.unseen.say: Não se atira em quem não se pode ver.
    actions.shoot.refuse.too_far.say: O inimigo está além de quatro vezes o alcance da arma.
    actions.shoot.steps.empty_handed.say: >-
      Não empunha arma de disparo, então o dano é o dado padrão, salvo se os dados da arma forem informados.
    actions.touch.about: Um ataque que só precisa tocar vai contra Reflexos.
    actions.touch.reading: >-
      É uma rolagem oposta: o inimigo rola Reflexos, e vence o empate. Cobertura e camuflagem contam.
    actions.touch.refuse.too_far.say: O inimigo está fora de alcance.
    actions.touch.refuse.unseen.say: Não se atira em quem não se pode ver.
    actions.check.about: Qualquer teste contra uma dificuldade.
    actions.check.reading: O 1 natural só falha em ataques.
    actions.resist_spell.about: Esquiva-se de uma magia e sofre seu dano, ou metade dele se passar.
    actions.resist_spell.reading: É Reflexos, contra uma dificuldade dada pela magia.
    actions.maneuver.about: Ataque contra ataque, para um efeito que não seja dano.
    actions.overrun.about: >-
      Derruba um inimigo ou passa por ele. O alvo resiste ou dá espaço; se vencer, quem ataca escolhe o efeito.
    actions.overrun.reading: Dar espaço é Acrobacia contra o ataque, e quem falha é derrubado.
    actions.overrun.inputs.only_pass.about: Quem ataca escolhe passar sem derrubar.
    actions.trip.about: Derruba um inimigo. Não causa dano, salvo numa queda de altura.
    actions.trip.reading: É uma manobra, e o árbitro diz a dificuldade de uma beirada.
    actions.trip.inputs.ledge_dc.about: A dificuldade de evitar uma queda de altura; 0 se não houver.
    actions.disarm.about: Derruba um item da mão do inimigo. Em regra, ele cai ali mesmo.
    actions.disarm.refuse.not_in_hand.say: O inimigo não está segurando isso.
    actions.disarm.outcomes.success.steps.nothing_drops.say: A ficha não mostra nada em suas mãos.
    actions.feint.about: >-
      Enganação contra Iniciativa. O próximo ataque de quem fintou, até o fim da próxima rodada, enfrenta CA 0.
    actions.feint.reading: O inimigo rola Iniciativa de novo, e vence o empate.
    actions.feint.refuse.target_unconscious.say: Não se engana quem está inconsciente.
    actions.chore.about: Uma ação de movimento. Gasta o turno, salvo para quem tem aceleração.
    actions.chore.refuse.not_theirs.say: O item não é seu. Entregue-o antes.
    actions.move.about: Move-se a pé, ou montado com o deslocamento e a ação da montaria.
    actions.move.refuse.balking.say: A montaria não obedece nesta rodada.
    actions.move.refuse.mount_spent.say: A montaria já usou a ação dela.
    actions.move.refuse.spent.say: Não lhe resta ação de movimento neste turno.
    actions.hurt.about: Perde pontos de vida. Com 0 PV, cai inconsciente e sangra.
    actions.hurt.reading: O dano continua abaixo de 0, e um novo ferimento reabre o sangramento.
    actions.bleed.about: O teste de Constituição que abre o turno de quem sangra.
    actions.bleed_out.about: Sangra rodada após rodada, até estabilizar ou morrer.
    actions.bleed_out.refuse.fighting.say: Em combate, o teste é feito a cada turno seu.
    actions.first_aid.about: Um teste de Cura para estancar o sangramento de alguém. É ação de movimento.
    actions.first_aid.refuse.not_bleeding.say: Não está sangrando.
    actions.heal.about: Qualquer cura estanca o sangramento. Com 1 PV a consciência volta.
    actions.heal.reading: A cura conta a partir do negativo; não recomeça do 0.
    actions.give_healing.about: Cura alguém com poção, magia ou afim. É ação de movimento.
    actions.correct_hit_points.about: >-
      Acerta os HP depois de um engano. O máximo sobe para comportá-los, e eles decidem de novo quem está morto.
    actions.rest.about: Uma noite inteira na enfermaria cura um PV por nível.
    actions.rest.inputs.infirmary.about: Pelo texto, nenhum outro leito cura.
    actions.rest.refuse.bleeding.say: O sangramento precisa parar antes.
    actions.rest.steps.wrong_bed.say: Só uma noite na enfermaria cura.
    actions.rest.steps.short_night.say: São necessárias oito horas sem interrupção.
    actions.miss_chance.about: O d10 que um inimigo camuflado exige depois de um acerto.
    actions.miss_chance.reading: Soma-se à cobertura, e a face marcada 0 vale 10.
    actions.mount.about: >-
      Monta num cavalo ou similar, ou desmonta, se nenhuma montaria for indicada. É ação de movimento, salvo para quem o
      faz rapidamente.
    actions.mount.inputs.has_target.about: Há montaria indicada; se não, desmonta.
    actions.mount.refuse.taken.say: Não dá para montar nessa criatura agora.
    actions.mount.refuse.ridden.say: Está levando um cavaleiro.
    actions.mount.refuse.on_foot.say: Não está na sela.
    actions.mount.refuse.spent.say: Não lhe resta ação de movimento neste turno.
    actions.mount.steps.instead.say: A ação de movimento gasta nas rédeas serve, em vez disso, para desmontar.
    actions.guide_mount.about: >-
      Sem treino, gasta-se a ação de movimento e testa-se Cavalgar; com treino, só o teste; sem as mãos, nenhum dos
      dois.
    actions.guide_mount.reading: Rola-se a cada rodada na sela. Na falha, a montaria só deixa de obedecer.
    actions.guide_mount.refuse.on_foot.say: Não está na sela.
    actions.guide_mount.steps.no_move_left.say: Não lhe resta ação de movimento para guiar a montaria.
    actions.keep_saddle.about: O teste de Cavalgar quando cavaleiro ou montaria sofre dano.
    actions.keep_saddle.reading: Inconscientes apenas caem, e o dano da queda não pede novo teste.
    actions.keep_saddle.refuse.on_foot.say: Não está na sela.
    actions.cast_mounted.about: >-
      O teste de Vontade para conjurar sobre montaria em movimento. Os PM são gastos de todo modo.
    actions.cast_mounted.reading: Em combate, a montaria está em movimento se andou neste turno. O árbitro dá o custo.
    actions.cast_mounted.inputs.mount_still.about: A montaria está parada, então não há teste.
    actions.cast_mounted.refuse.no_mana.say: Não tem PM suficientes.
    actions.break_object.about: Ataca um objeto, de perto ou à distância. Quanto maior, mais difícil de acertar.
    actions.break_object.reading: Um objeto empunhado está em movimento. O árbitro dá o tamanho e a redução.
    actions.break_object.inputs.size.about: O modificador de tamanho.
    actions.break_object.refuse.not_in_hand.say: >-
      Não empunha arma de disparo. Ponha uma na mão, ou informe os dados da arma.
    actions.break_object.refuse.too_far.say: Está além de quatro vezes o alcance da arma.
    actions.break_object.refuse.beyond_reach.say: Está fora de alcance.
    tactics.aid.about: Quem tem bônus de Cura socorre antes um aliado que sangra.
    tactics.volley.about: Quem empunha arma de distância atira num inimigo ao acaso.
    tactics.strike.about: Os demais golpeiam um inimigo ao acaso.
    tactics.tend.about: Sem inimigos de pé, qualquer um socorre um aliado que sangra.
    sheets.creature.fields.str.doubt.say: isto parece o valor do atributo, e o jogo pede o modificador
    sheets.creature.fields.dex.doubt.say: isto parece o valor do atributo, e o jogo pede o modificador
    sheets.creature.fields.con.doubt.say: isto parece o valor do atributo, e o jogo pede o modificador
    sheets.creature.fields.damage.about: Seu dano sem arma no equipamento.
    sheets.creature.fields.routine.about: Seus ataques em ordem, como em 1d3/1d3/1d6.
    sheets.creature.allowances.strikes.say: Não lhe resta ataque neste turno.
    sheets.creature.allowances.walks.say: Já se moveu neste turno.
    sheets.creature.allowances.castings.say: Já conjurou neste turno.
    sheets.creature.allowances.blood_checks.say: Já fez este teste nesta rodada.
    sheets.creature.allowances.ride_checks.say: Já fez este teste nesta rodada.
    sheets.item.fields.worn_on.about: Dos que estão num mesmo lugar, só o primeiro conta.
    notes.not_in_the_text.about: >-
      PV, bônus de ataque, deslocamentos, magias, PM e armas que não a espada ficam a cargo do árbitro.
    notes.other_harm.about: >-
      Ferimentos não atrapalham até 0 PV. Nocaute, veneno e corrosão são dano comum, com a condição que você quiser
      anotar.
    notes.what_conceals.about: >-
      Escuro, névoa ou folhas, em volta do alvo ou no caminho, camuflam. É total quando não se vê o alvo de modo algum.
    notes.what_covers.about: >-
      Árvore, muro, carroça ou criatura maior no caminho dá cobertura, total se o alvo não puder ser alcançado. Uma
      linha que só ladeia o obstáculo ou roça sua quina não dá nenhuma.
    notes.what_flanks.about: >-
      Dois aliados flanqueiam quando lutam corpo a corpo com um inimigo bem no meio deles. Ninguém flanqueia à
      distância.
