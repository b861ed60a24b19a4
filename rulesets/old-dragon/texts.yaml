# yaml-language-server: $schema=../../schemas/ruleset.schema.json
# Old Dragon 2: the texts of the rule files in Portuguese, each under its path.
texts:
  pt:
    about: Quatro classes, seis raças e suas magias, com testes de d20 em que se rola abaixo do valor.
    rulings.ties_hit.about: >-
      O texto pede ataque maior que a CA, o que pode ser um sinal perdido. Se sim, igualar a CA acerta.
    rulings.surprised_on_low.about: >-
      A prosa surpreende com 1 ou 2, e o quadro ao lado com 3 ou mais. Se sim, vale a prosa.
    rulings.hp_stop_at_zero.about: >-
      O texto não diz se a cura conta a partir de PV negativos. Se sim, os PV nunca descem de 0.
    rulings.knocked_out_turns.about: O texto não diz quanto dura um nocaute.
    conditions.agonising.about: Morre no fim da próxima rodada, se não for curado.
    conditions.fled.about: Fugiu ou se rendeu.
    functions.adjustment.about: O que tantos passos de facilidade somam a uma rolagem.
    functions.rolls_under.about: O 1 sempre passa e o 20 sempre falha. Três passos para um lado deixam só esses dois.
    functions.connects.about: O 20 sempre acerta e o 1 sempre erra. Três passos para um lado deixam só esses dois.
    shared.involuntary.about: Acontece com a criatura, então não depende de ela poder agir.
    shared.tests.about: Todo teste, jogada de proteção e ataque, em graus de facilidade. +1 é fácil, e +2, muito fácil.
    shared.saves.about: Conta em graus de facilidade.
    shared.attacks.about: Conta em graus de facilidade.
    shared.melee.about: Conta em graus de facilidade.
    shared.missile.about: Conta em graus de facilidade.
    shared.action.about: Uma rodada tem um movimento e uma ação, ou dois movimentos.
    shared.action.refuse.acted.say: Já agiu nesta rodada.
    shared.one_attack.about: Vários ataques são uma só ação.
    shared.one_attack.refuse.own_target.say: O alvo precisa ser outro.
    shared.one_attack.refuse.target_dead.say: O alvo já morreu.
    shared.one_attack.refuse.out_of_reach.say: O alvo recuou nesta rodada.
    shared.to_hit.about: A rolagem de todo ataque, em pontos.
    shared.damage.about: Um acerto crítico dobra os dados, e não o que se soma a eles.
    shared.takes_long.refuse.fighting.say: Não há tempo para isso num combate.
    tables.terrains.about: O custo de um hex, as chances em 6 de se perder e de achar comida, e o dado de encontros.
    actions.test.about: Role 1d20 igual ou abaixo de um atributo.
    actions.save.about: Role 1d20 igual ou abaixo da JP, para esquivar, aguentar ou resistir.
    actions.save.steps.against_fear.say: Contra medo, esta jogada é muito fácil.
    actions.save.steps.against_energy.say: Contra a energia escolhida, ela é fácil.
    actions.surprise.about: Se um lado perde a primeira rodada.
    actions.surprise.inputs.chance.about: 3 contra quem está escondido.
    actions.initiative.about: >-
      O personagem que passa num teste de Destreza ou Sabedoria age antes dos monstros; se não, depois.
    actions.initiative.reading: Rola-se uma vez por combate.
    actions.move.about: Corra para qualquer ponto do campo, ou faça uma manobra, como recarregar ou beber uma poção.
    actions.withdraw.about: Gaste a rodada saindo do corpo a corpo com cuidado. Ninguém pode atacá-lo nela.
    actions.flee.about: Gaste a rodada fugindo. Os ataques contra ele são fáceis, e depois ninguém o alcança.
    actions.attack.about: Golpeie um inimigo no corpo a corpo. Um monstro faz seus ataques na ordem.
    actions.attack.inputs.sneak.about: Um Ladrão que se aproximou sem ser notado.
    actions.attack.inputs.parried.about: Um Guerreiro sacrifica o escudo, ou a arma, em lugar do dano.
    actions.attack.refuse.unarmed.say: Não empunha arma de corpo a corpo. Saque uma, ou dê um soco.
    actions.attack.refuse.too_big.say: Essa arma é grande demais para a sua raça.
    actions.attack.refuse.no_thief.say: Só um Ladrão de armadura leve pode fazer isso.
    actions.attack.refuse.no_parry.say: Só um Guerreiro com escudo ou arma pode aparar.
    actions.attack.outcomes.fumble.say: O Mestre inventa um contratempo.
    actions.shoot.about: Dispare contra um inimigo, ou arremesse uma arma. Só o arremesso soma Força ao dano.
    actions.shoot.reading: O Mestre cuida da recarga, e de recolher o que foi arremessado.
    actions.shoot.refuse.nothing_to_shoot.say: Não empunha arma de distância, ou está sem munição.
    actions.shoot.refuse.too_big.say: Essa arma é grande demais para a sua raça.
    actions.shoot.outcomes.fumble.say: O Mestre inventa um contratempo. Um disparo contra alvo engajado acerta o aliado.
    actions.punch.about: >-
      Golpeie para nocautear. O acerto não causa dano, e tem chance em 6 igual ao modificador de Força, ou 1.
    actions.throw_at_area.about: >-
      Arremesse num ponto, cuja CA é 10 mais 1 a cada 3 m. O erro desvia tantos metros quantos faltaram.
    actions.morale.about: >-
      Se os monstros seguem lutando, quando metade do lado está fora. Mortos-vivos nunca testam por isso.
    actions.morale.reading: Uma rolagem para o lado, contra o moral de cada um, uma vez por combate.
    actions.hurt.about: Perca pontos de vida. Com 0, o monstro morre e o personagem fica morrendo.
    actions.agonise.about: Quem está morrendo faz a melhor entre JPC e JPS no fim da rodada, para viver mais uma.
    actions.agonise.refuse.not_dying.say: Não está morrendo.
    actions.heal.about: Recupere pontos de vida, até o máximo.
    actions.heal.refuse.dead.say: Os mortos não se curam.
    actions.recover.about: Um dia cura 1 ponto de vida, ou 1d3+1 se foi de repouso.
    actions.fall.about: 1d6 a cada 3 m, ou a cada 5 m para um Ladrão, menos um por obstáculo. Acima de 60 m é morte.
    actions.burn.about: >-
      Uma rodada no fogo. Se não é pequeno, alastra-se com 4 ou mais, e tem um dado a mais na rodada seguinte.
    actions.burn.inputs.dice.about: 0 para fogo pequeno, 1 para médio, 2 para grande.
    actions.corrode.about: O ácido causa seu dano, e depois 1 a menos a cada rodada.
    actions.explore.about: Percorra a masmorra com cuidado por um turno, a cinco vezes o movimento do mais lento.
    actions.explore.reading: Um lado se cansa em masmorras a partir da primeira vez que explora uma.
    actions.rest.about: Descanse um turno. Depois de cinco turnos na masmorra, o sexto precisa ser de descanso.
    actions.notice.about: >-
      Ouça, esconda-se ou procure, com 1 em 6, a menos que a raça ou a classe dê mais. Procurar leva um turno.
    actions.force_door.about: Force uma porta emperrada, com 1 em 6 mais o modificador de Força. Sempre faz barulho.
    actions.kindle.about: Acenda uma tocha, uma vela, ou uma lamparina com um frasco de óleo.
    actions.kindle.refuse.no_light.say: Isso não dá luz.
    actions.kindle.refuse.lit.say: Já está aceso.
    actions.kindle.refuse.no_fuel.say: Não sobrou nada para queimar.
    actions.douse.about: Apague uma luz. O que resta dela fica guardado.
    actions.douse.refuse.not_lit.say: Não está aceso.
    actions.wandering.about: O teste de monstros errantes, a cada 2 turnos na masmorra.
    actions.wandering.inputs.chance.about: 2 onde o barulho ou a luz os atrai.
    actions.reaction.about: >-
      Como os encontrados reagem a uma conversa. Role de novo a cada rodada, até ficarem hostis ou amigáveis.
    actions.reaction.inputs.mod.about: >-
      -4 após ameaça, +4 após indiferença, +2 pelo idioma deles.
    actions.travel.about: Um dia de viagem, que termina ao acampar. O movimento paga hexes de 6 km, e sempre se anda um.
    actions.travel.refuse.underground.say: Antes, mude o lugar da cena para ermos.
    actions.forage.about: Procure a comida do dia.
    actions.camp.about: Durma até o dia seguinte. Um acampamento normal atrai um encontro com 3 em 6, e um seguro com 1.
    actions.camp.reading: >-
      Esse único teste vale pela noite toda, mesmo que ela seja interrompida ou passada numa masmorra.
      Quem dorme apaga suas luzes.
    tactics.volley.about: Quem empunha um arco ou parecido, ou não tem outra coisa, dispara contra um inimigo ao acaso.
    tactics.strike.about: Quem empunha uma arma golpeia um inimigo ao acaso.
    tactics.brawl.about: Os demais dão socos.
    tactics.first_aid.about: Quem memorizou uma cura a conjura num amigo que está morrendo.
    tactics.turning.about: O clérigo afasta os mortos-vivos.
    tactics.fireball.about: Conjuradores usam primeiro as magias mais fortes. Uma bola de fogo pega até seis inimigos.
    sheets.creature.fields.hp.about: Se não for dado, vem da classe ou dos dados de vida.
    sheets.creature.fields.morale.about: 0 nunca testa.
    sheets.creature.fields.damage.about: O dano de um monstro, se não há ataque no seu equipamento.
    sheets.creature.fields.foe_of_dwarves.about: Um orc, um ogro ou um hobgoblin.
    sheets.creature.allowances.moves.say: Não tem mais movimento nesta rodada.
    sheets.creature.allowances.strikes.say: Não tem mais ataque nesta rodada.
    sheets.scene.fields.danger.about: A chance de um encontro; 2 onde é perigoso, 3 onde é extremo.
    sheets.scene.fields.unlit.about: Aqui só há a luz que se traz.
    notes.left_out.about: >-
      Ficam com o Mestre quase todas as especializações, os idiomas, o alinhamento, a reputação, os contratados, a
      fome, as perseguições, os materiais especiais, as armaduras de cada raça, as montarias, os cercos, os barcos, os
      tesouros e os itens mágicos.
    notes.contests.about: >-
      Numa disputa só o jogador rola. Entre dois personagens rola o mais fraco, difícil se a diferença é de até 2 e
      muito difícil se é maior.
    notes.poison.about: Uma JPC anula o veneno, mas não o ferimento que o trouxe.
    rulings.ability_style.about: Como se rolam os atributos que não foram dados. A mesa combina um só jeito.
    rulings.xp_always_capped.about: >-
      Um nível novo deixa no máximo meio caminho até o seguinte. Se não, isso só vale para quem tinha XP para os dois.
    conditions.lapsed.about: Um Clérigo que usou arma cortante ou perfurante, até fazer penitência.
    tables.scores.about: O modificador de um atributo, e as magias extras que ele dá nos três primeiros círculos.
    tables.classes.about: Armas e armaduras vão por tamanho, de 1 para pequena ou leve a 3 para grande ou pesada.
    tables.milestones.about: A quanto chegam as habilidades das classes. Elas crescem nos níveis 3, 6 e 10.
    tables.talent_turns.about: Os turnos que leva uma fechadura ou armadilha, pelo talento.
    actions.roll_ability.about: Role um atributo, em qualquer estilo.
    actions.roll_ability.inputs.leaning.about: Para o estilo racial.
    actions.roll_dice_to_place.about: >-
      Role sete dados, e some cada um a qualquer atributo. Todos começam em 8, e nenhum passa de 18.
    actions.fill_ability.about: Rola um dos atributos do personagem.
    actions.roll_up.about: Rola o que não foi dado a um personagem novo, dos atributos aos pontos de vida e às moedas.
    actions.roll_hit_die.about: Os pontos de vida de um nível depois do primeiro, no mínimo 1.
    actions.award.about: Divida experiência entre os personagens de um lado. Os mortos contam, e nada recebem.
    actions.award.inputs.treasure.about: Peças de ouro levadas em segurança.
    actions.gain_xp.about: Ganhe experiência. Humanos recebem 10% a mais, e meio-elfos 5%.
    actions.gain_xp.steps.ready.say: Já tem o bastante para o próximo nível.
    actions.gain_level.about: >-
      Suba um nível, no máximo um por sessão. A experiência além do meio do caminho para o seguinte se perde.
    actions.gain_level.refuse.too_soon.say: Falta experiência, ou já está no 10º nível.
    actions.master.about: >-
      O Guerreiro ganha maestria numa arma, e numa segunda no 3º nível. No 10º ela vale para o grupo todo.
    actions.master.refuse.no_weapon.say: Isso não é uma arma.
    actions.master.refuse.no_more.say: Não pode ganhar outra maestria agora.
    actions.master.refuse.known.say: Já tem maestria nessa arma.
    actions.master.refuse.too_big.say: Essa arma é grande demais para a raça.
    actions.turn_undead.about: Os mortos-vivos a até 18 m testam moral. Quem falha foge, e com dados iguais vira pó.
    actions.turn_undead.refuse.no_target.say: Diga quem será afastado.
    actions.turn_undead.reading: Age na hora. O Mestre lembra quem já resistiu neste nível.
    actions.withstand_turning.about: Um morto-vivo testa moral contra um Clérigo.
    actions.cure_instead.about: >-
      O Clérigo troca uma magia memorizada por uma cura de 1d8; 2d8 a partir do 6º nível, e 3d8 no 10º.
    actions.cure_instead.refuse.no_cleric.say: Só um Clérigo pode fazer isso.
    actions.use_talent.about: >-
      O talento do Ladrão tem tantas chances em 6. Fechadura ou armadilha leva turnos, o dobro sem ferramentas.
    actions.use_talent.inputs.penalty.about: Na punga, 1 a cada três níveis da vítima acima do 5º.
    actions.use_talent.inputs.disarming.about: Para uma armadilha já encontrada. Procurar uma leva um só turno.
    actions.use_talent.refuse.no_thief.say: Só um Ladrão de armadura leve pode fazer isso.
    actions.use_talent.reading: Todo talento é rolado em segredo, embora o jogador possa rolar arrombar e escalar.
    actions.train.about: O Ladrão põe um ponto num talento. Nenhum passa de 5, nem ganha dois no mesmo nível.
    actions.train.reading: O limite por nível vale também no primeiro, a menos que haja mais pontos que talentos.
    actions.train.refuse.no_points.say: Não tem mais ponto para distribuir.
    actions.train.refuse.at_the_top.say: Esse talento já está em 5.
    actions.train.refuse.too_fast.say: Um talento só ganha um ponto de cada vez.
    actions.read_magic.about: O Mago decifra uma inscrição mágica, uma vez ao dia por nível.
    actions.detect_magic.about: O Mago percebe magia a até 9 m mais 3 m por nível, uma vez ao dia por nível.
    actions.appraise.about: O gnomo avalia uma gema ou obra de arte, e erra em um quarto com 5 ou 6.
    sheets.creature.fields.xp.about: >-
      A experiência de um personagem, ou quanto vale um monstro. Some a isso os poderes especiais dele.
    sheets.creature.fields.favoured_save.about: Onde o humano, o meio-elfo ou o gnomo tem seu +1.
    sheets.creature.fields.appearing.about: Quantos aparecem de cada vez.
    sheets.creature.limits.favoured_save.say: O meio-elfo escolhe JPC ou JPD, e o gnomo JPC ou JPS.
    sheets.creature.limits.no_figures.say: >-
      O bestiário não tem esse monstro. Informe os dados de vida, os pontos de vida ou uma classe.
    sheets.creature.derived.movement.doubt.say: isto parece estar em pés, e o jogo usa metros
    sheets.creature.derived.ac.doubt.say: isto parece uma classe de armadura descendente, e neste jogo maior é melhor
    actions.give_coins.about: Entregue algumas moedas a alguém.
    actions.give_coins.refuse.no_coins.say: Diga quantas moedas, como em PO=10.
    actions.give_coins.refuse.too_dear.say: Não tem tantas.
    actions.change_purse.about: Põe moedas numa bolsa, ou tira.
    actions.buy.about: Compre pelo preço da lista, ou por um quarto a mais onde há escassez.
    actions.buy.reading: O vendedor troca todas as moedas pelo menor número delas.
    actions.buy.refuse.too_dear.say: O dinheiro não dá.
    actions.buy.refuse.not_for_sale.say: Isso não está à venda.
    actions.buy.inputs.price.about: De uma unidade, se não for o da lista.
    actions.draw.about: >-
      Empunhe uma arma ou um escudo, o que em combate é uma manobra. Um monstro escolhe assim o próximo ataque.
    sheets.item.fields.kilos.about: O peso de uma unidade.
    sheets.item.fields.load.about: Para arma ou armadura, de 1 a 3.
    sheets.item.fields.in_two_hands.about: O dano de uma arma versátil, para quem não usa escudo.
    sheets.item.fields.natural.about: Um ataque próprio de um monstro, sempre à mão.
    sheets.item.fields.bonus.about: Somado à rolagem de ataque.
    sheets.item.fields.any_weapon.about: Para o ataque de um monstro cujo registro não diz qual é a arma.
    sheets.item.fields.effect.about: >-
      O que um acerto faz, como está no registro do monstro. O Mestre cuida de tudo, menos do dano.
    conditions.weapon_blessed.about: Uma arma natural, de madeira ou de pedra também causa 1d4 a mais.
    conditions.diseased.about: Nenhuma magia o cura, e ele morre se a doença não for curada.
    conditions.warded_from_weather.about: Calor e frio que permitem uma JP causam 1 a menos por dado.
    conditions.warded_from_energy.about: As JP contra a energia escolhida são fáceis.
    conditions.emboldened.about: As JP contra medo são muito fáceis.
    conditions.in_sanctuary.about: >-
      Quem quiser atacar precisa passar numa JPS, ou então ignora o alvo até a magia acabar.
    conditions.mirrored.about: Um acerto atinge um reflexo com 3 em 6, e o dissipa.
    conditions.webbed.about: Um teste difícil de Força liberta da teia.
    shared.spends_a_spell.refuse.unprepared.say: Não memorizou essa magia.
    shared.effect.about: O que uma magia faz. Recebe a magia e o nível do conjurador.
    shared.aimed_effect.refuse.no_target.say: Diga em quem a magia é conjurada.
    tables.circles.about: O campo que tem as vagas de um conjurador em cada círculo.
    tables.spells.about: >-
      O círculo de cada magia para Magos e para Clérigos, ou 0. A que é só narrada também gasta a sua vaga.
    tables.xp_by_hit_dice.about: >-
      Quanto vale um monstro, e quanto mais por poder especial. Cada dado de vida acima de 10 soma 350.
    actions.learn.about: >-
      Escreva uma magia no grimório. O Mestre pode pedir antes um teste de Inteligência, difícil se for cópia.
    actions.learn.refuse.not_arcane.say: Essa magia não é arcana.
    actions.learn.refuse.no_mage.say: Só um Mago tem grimório.
    actions.learn.refuse.known.say: Já está no grimório.
    actions.learn.refuse.too_high.say: Essa magia está além do nível.
    actions.learn.reading: >-
      O mago começa com quatro magias, e tem direito a mais uma a cada novo círculo, se achar um mentor.
    actions.prepare.about: Memorize uma magia, mesmo repetida. A que foi conjurada hoje ocupa a vaga até amanhã.
    actions.prepare.refuse.beyond_them.say: Essa magia está além da sua classe ou do seu nível.
    actions.prepare.refuse.unknown.say: Não está no grimório.
    actions.prepare.refuse.full.say: Não tem mais vaga nesse círculo hoje.
    actions.forget.about: Abra mão de uma magia memorizada, para memorizar outra no lugar.
    actions.forget.refuse.unprepared.say: Não memorizou essa magia.
    actions.cast.about: >-
      Conjure uma magia memorizada. Ela se perde se o conjurador levou dano ou falhou numa JP antes, na rodada.
    actions.cast.reading: O Mestre diz quem está na área, e pede um ataque se o alvo evita o toque.
    actions.cast.refuse.armoured.say: Um Mago não conjura de armadura ou escudo.
    actions.narrate.about: O Mestre diz o que a magia faz.
    actions.narrate.steps.tell.say: O Mestre diz o que ela faz.
    actions.enchant.about: Dá a condição da magia a cada alvo ou, sem alvo, ao conjurador.
    actions.enchant.refuse.no_target.say: Diga em quem a magia é conjurada.
    actions.enchant.refuse.personal.say: Essa magia é só para quem conjura.
    actions.enchant.refuse.too_many.say: São mais alvos do que o nível permite.
    actions.bewitch.about: >-
      Dá a condição de uma magia a uma criatura, por tantos turnos ou, com 0, de vez, se ela não passar na JP.
    actions.dodge.about: Leva o dano de uma magia, ou metade após uma JPD.
    actions.aim.about: O ataque à distância que algumas magias pedem.
    actions.aim.reading: Um 20 não dobra os dados de uma magia.
    actions.bar_the_way.about: Uma porta ou janela fica travada.
    actions.befriend.about: Um humanoide vivo, médio ou menor, toma o conjurador por amigo, se não passar na JP.
    actions.light_or_blind.about: Nos olhos de outro, cega. Fora isso ilumina o lugar, ou apaga uma luz dessas.
    actions.scorch.about: Um leque de fogo causa 1d3, mais 2 por nível.
    actions.loose_missiles.about: Um míssil, e mais um nos níveis 4, 7 e 10. Nunca erram.
    actions.loose_missiles.reading: São repartidos por igual entre os alvos, e o primeiro leva os que sobram.
    actions.strike_with_missiles.about: Cada míssil mágico causa 1d4, mais 1 por nível até 5. O Escudo Arcano os detém.
    actions.put_to_sleep.about: >-
      Tantos dados de vida adormecem, os mais fracos primeiro, sem JP. Elfos e mortos-vivos, não.
    actions.put_to_sleep.reading: São 1d4+1 DV até o 5º nível, e o dobro a partir do 6º.
    actions.nod_off.about: Uma criatura adormece, se resta o bastante da magia.
    actions.cure.about: Um toque cura tantos d8. Sem alvo, cura o próprio conjurador.
    actions.wound_by_touch.about: Um toque causa tantos d8, a menos que uma JPC evite.
    actions.loose_acid.about: O acerto causa 1d4 de ácido, ou metade após uma JPD.
    actions.make_images.about: O conjurador ganha 1d4+1 reflexos.
    actions.bless_one.about: A bênção vale 1 a cada três níveis do conjurador.
    actions.lend_aid.about: O próximo dano do conjurador diminui em 1d4, mais 1 a cada dois níveis.
    actions.bless_fruit.about: Cada um de 2d4 frutos cura um ponto por nível, até 8 por dia.
    actions.swing_spirit_hammer.about: >-
      Ataque com o martelo da magia. É +1 a cada cinco níveis, e causa 1d4 mais 1 por nível.
    actions.swing_spirit_hammer.refuse.no_hammer.say: Não conjurou essa magia.
    actions.hold_fast.about: Até 1d4 ficam paralisados, se não passarem na JP. Para um só, a JP é difícil.
    actions.explode.about: Todos a até 6 m levam 1d6 por nível.
    actions.loose_flames.about: Uma flecha a cada cinco níveis, e cada uma causa 3d6 se acertar.
    actions.strike_with_flame.about: Uma flecha de chamas.
    actions.loose_lightning.about: O raio atinge um com d8, salta para um segundo com d6, e para um terceiro com d4.
    actions.draw_lightning.about: Sob céu carregado, todos a até 3 m levam 2d8 mais 1d8 por nível, no máximo 8d8.
    actions.unweave.about: >-
      1d20 mais o nível precisa alcançar 5, mais o círculo da outra magia, mais o nível de quem a lançou.
    actions.call_helpers.about: Criaturas de metade do nível do conjurador vêm, e servem por 6 turnos.
    actions.call_swarm.about: Um enxame causa 1d4 por rodada, durante uma rodada por nível, e torna os ataques difíceis.
    actions.sting.about: Uma rodada no enxame.
    actions.cure_illness.about: Acaba com uma doença ou uma paralisia.
    actions.cause_illness.about: Quem falha na JP morre em 2d12 dias, se não for curado.
    actions.pray_over.about: >-
      As JP do lado do conjurador ficam fáceis, e as dos outros alvos difíceis; muito, no 10º nível.
    actions.roll_abilities.about: Role, em ordem, cada atributo que falta ao personagem.
    actions.swap_abilities.about: Troque dois valores de lugar, nos estilos em que o jogador distribui suas rolagens.
    actions.swap_abilities.refuse.too_late.say: Os valores são distribuídos antes da escolha da classe.
    actions.choose_race.about: Escolha uma das seis raças.
    actions.choose_race.refuse.none.say: Isso não é uma opção.
    actions.choose_class.about: Escolha uma classe. Dela vêm os pontos de vida e as moedas.
    actions.choose_class.refuse.none.say: Isso não é uma opção.
    actions.choose_save.about: >-
      O humano tem +1 numa JP qualquer. O meio-elfo não pode escolher a JPS, nem o gnomo a JPD.
    actions.choose_save.refuse.not_theirs.say: A raça não dá essa opção.
    actions.receive.about: Recebe uma unidade do que foi comprado.
    actions.outfit.about: >-
      Compre a arma e a ferramenta usuais da classe, armadura e mochila com luz e comida, até onde der o dinheiro.
    actions.outfit.reading: O texto não tem esse kit. É um atalho pela loja.
    actions.count_defeat.about: A experiência de um monstro fica guardada para a próxima distribuição.
    actions.fill_purse.about: As moedas que alguém recolhe vão para a sua bolsa.
    rulings.third_circle_at_17.about: Uma tabela dá a um atributo 17 ou 18 uma magia extra de 3º círculo, e outra não.
    rulings.monsters_use_all_attacks.about: >-
      O registro de um monstro só lista seus ataques. Se não, ele faz apenas uma linha deles por rodada.
    rulings.unnamed_weapon.about: >-
      O dano de um monstro cujo registro diz apenas que ele tem uma arma, que é 1d4, 1d6 ou 1d8.
    functions.with_extra.about: As vagas de um círculo, com as extras se ele já está aberto.
    functions.xp_needed.about: A experiência com que uma classe chega a um nível.
    functions.monster_worth.about: A experiência por um monstro sem poderes especiais.
