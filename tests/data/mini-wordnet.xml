<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
  <Lexicon id="mini" label="A miniature wordnet for tests, with invented counts" language="en" email="" license="" version="1">
    <LexicalEntry id="mini-entry-Paris-n">
      <Lemma writtenForm="Paris" partOfSpeech="n"/>
      <Sense id="mini-paris__1.15.00.." synset="mini-paris-n"><Count>5</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-animal-n">
      <Lemma writtenForm="animal" partOfSpeech="n"/>
      <Sense id="mini-animal__1.03.00.." synset="mini-animal-n"><Count>25</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-apple-n">
      <Lemma writtenForm="apple" partOfSpeech="n"/>
      <Sense id="mini-apple__1.13.00.." synset="mini-apple-n"><Count>6</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-automobile-n">
      <Lemma writtenForm="automobile" partOfSpeech="n"/>
      <Sense id="mini-automobile__1.06.00.." synset="mini-car-n"><Count>9</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-bad-a">
      <Lemma writtenForm="bad" partOfSpeech="a"/>
      <Form writtenForm="worse"/>
      <Form writtenForm="worst"/>
      <Sense id="mini-bad__3.00.00.." synset="mini-bad-a"><SenseRelation relType="antonym" target="mini-good__3.00.00.."/><Count>30</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-bank-n">
      <Lemma writtenForm="bank" partOfSpeech="n"/>
      <Sense id="mini-bank__1.14.00.." synset="mini-bank-n"><Count>20</Count></Sense>
      <Sense id="mini-bank__1.17.00.." synset="mini-shore-n"><Count>12</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-big-a">
      <Lemma writtenForm="big" partOfSpeech="a"/>
      <Form writtenForm="bigger"/>
      <Form writtenForm="biggest"/>
      <Sense id="mini-big__3.00.00.." synset="mini-big-a"><SenseRelation relType="antonym" target="mini-little__3.00.00.."/><Count>50</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-bread-n">
      <Lemma writtenForm="bread" partOfSpeech="n"/>
      <Sense id="mini-bread__1.13.00.." synset="mini-bread-n"><Count>9</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-car-n">
      <Lemma writtenForm="car" partOfSpeech="n"/>
      <Sense id="mini-car__1.06.00.." synset="mini-car-n"><Count>45</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-cat-n">
      <Lemma writtenForm="cat" partOfSpeech="n"/>
      <Sense id="mini-cat__1.05.00.." synset="mini-cat-n"><Count>18</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-chase-v">
      <Lemma writtenForm="chase" partOfSpeech="v"/>
      <Sense id="mini-chase__2.38.00.." synset="mini-chase-v"><Count>8</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-cheese-n">
      <Lemma writtenForm="cheese" partOfSpeech="n"/>
      <Sense id="mini-cheese__1.13.00.." synset="mini-cheese-n"><Count>5</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-child-n">
      <Lemma writtenForm="child" partOfSpeech="n"/>
      <Form writtenForm="children"/>
      <Sense id="mini-child__1.18.00.." synset="mini-child-n"><Count>50</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-city-n">
      <Lemma writtenForm="city" partOfSpeech="n"/>
      <Sense id="mini-city__1.15.00.." synset="mini-city-n"><Count>33</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-computer-n">
      <Lemma writtenForm="computer" partOfSpeech="n"/>
      <Sense id="mini-computer__1.06.00.." synset="mini-computer-n"><Count>10</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-creature-n">
      <Lemma writtenForm="creature" partOfSpeech="n"/>
      <Sense id="mini-creature__1.03.00.." synset="mini-animal-n"><Count>6</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-device-n">
      <Lemma writtenForm="device" partOfSpeech="n"/>
      <Sense id="mini-device__1.06.00.." synset="mini-device-n"><Count>15</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-devour-v">
      <Lemma writtenForm="devour" partOfSpeech="v"/>
      <Sense id="mini-devour__2.34.00.." synset="mini-devour-v"><Count>2</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-dog-n">
      <Lemma writtenForm="dog" partOfSpeech="n"/>
      <Sense id="mini-dog__1.05.00.." synset="mini-dog-n"><Count>40</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-dog-v">
      <Lemma writtenForm="dog" partOfSpeech="v"/>
      <Sense id="mini-dog__2.38.00.." synset="mini-chase-v"><Count>1</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-eat-v">
      <Lemma writtenForm="eat" partOfSpeech="v"/>
      <Form writtenForm="ate"/>
      <Form writtenForm="eaten"/>
      <Sense id="mini-eat__2.34.00.." synset="mini-eat-v"><Count>42</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-enormous-a">
      <Lemma writtenForm="enormous" partOfSpeech="a"/>
      <Sense id="mini-enormous__5.00.00.big.00" synset="mini-huge-a"><Count>7</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-entity-n">
      <Lemma writtenForm="entity" partOfSpeech="n"/>
      <Sense id="mini-entity__1.03.00.." synset="mini-entity-n"><Count>3</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-fast-a">
      <Lemma writtenForm="fast" partOfSpeech="a"/>
      <Sense id="mini-fast__3.00.00.." synset="mini-quick-a"><SenseRelation relType="antonym" target="mini-slow__3.00.00.."/><Count>14</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-fast-r">
      <Lemma writtenForm="fast" partOfSpeech="r"/>
      <Sense id="mini-fast__4.02.00.." synset="mini-quickly-r"><Count>9</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-food-n">
      <Lemma writtenForm="food" partOfSpeech="n"/>
      <Sense id="mini-food__1.03.00.." synset="mini-food-n"><Count>28</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-go-v">
      <Lemma writtenForm="go" partOfSpeech="v"/>
      <Form writtenForm="went"/>
      <Form writtenForm="gone"/>
      <Sense id="mini-go__2.38.00.." synset="mini-move-v"><Count>90</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-gobble-v">
      <Lemma writtenForm="gobble" partOfSpeech="v"/>
      <Sense id="mini-gobble__2.34.00.." synset="mini-devour-v"/>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-good-a">
      <Lemma writtenForm="good" partOfSpeech="a"/>
      <Form writtenForm="better"/>
      <Form writtenForm="best"/>
      <Sense id="mini-good__3.00.00.." synset="mini-good-a"><SenseRelation relType="antonym" target="mini-bad__3.00.00.."/><Count>80</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-goose-n">
      <Lemma writtenForm="goose" partOfSpeech="n"/>
      <Form writtenForm="geese"/>
      <Sense id="mini-goose__1.05.00.." synset="mini-goose-n"><Count>3</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-horse-n">
      <Lemma writtenForm="horse" partOfSpeech="n"/>
      <Sense id="mini-horse__1.05.00.." synset="mini-horse-n"><Count>35</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-hot_dog-n">
      <Lemma writtenForm="hot dog" partOfSpeech="n"/>
      <Sense id="mini-hot_dog__1.13.00.." synset="mini-hotdog-n"><Count>1</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-hound-n">
      <Lemma writtenForm="hound" partOfSpeech="n"/>
      <Sense id="mini-hound__1.05.00.." synset="mini-dog-n"><Count>3</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-huge-a">
      <Lemma writtenForm="huge" partOfSpeech="a"/>
      <Sense id="mini-huge__5.00.00.big.00" synset="mini-huge-a"><Count>12</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-human-n">
      <Lemma writtenForm="human" partOfSpeech="n"/>
      <Sense id="mini-human__1.03.00.." synset="mini-person-n"><Count>8</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-kid-n">
      <Lemma writtenForm="kid" partOfSpeech="n"/>
      <Sense id="mini-kid__1.18.00.." synset="mini-child-n"><Count>12</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-large-a">
      <Lemma writtenForm="large" partOfSpeech="a"/>
      <Sense id="mini-large__3.00.00.." synset="mini-big-a"><SenseRelation relType="antonym" target="mini-small__3.00.00.."/><Count>60</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-little-a">
      <Lemma writtenForm="little" partOfSpeech="a"/>
      <Sense id="mini-little__3.00.00.." synset="mini-small-a"><SenseRelation relType="antonym" target="mini-big__3.00.00.."/><Count>40</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-lorry-n">
      <Lemma writtenForm="lorry" partOfSpeech="n"/>
      <Sense id="mini-lorry__1.06.00.." synset="mini-truck-n"/>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-machine-n">
      <Lemma writtenForm="machine" partOfSpeech="n"/>
      <Sense id="mini-machine__1.06.00.." synset="mini-device-n"><Count>22</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-mouse-n">
      <Lemma writtenForm="mouse" partOfSpeech="n"/>
      <Form writtenForm="mice"/>
      <Sense id="mini-mouse__1.05.00.." synset="mini-mouse-n"><Count>14</Count></Sense>
      <Sense id="mini-mouse__1.06.00.." synset="mini-pointer-n"/>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-move-v">
      <Lemma writtenForm="move" partOfSpeech="v"/>
      <Sense id="mini-move__2.38.00.." synset="mini-move-v"><Count>55</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-object-n">
      <Lemma writtenForm="object" partOfSpeech="n"/>
      <Sense id="mini-object__1.03.00.." synset="mini-object-n"><Count>20</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-operate-v">
      <Lemma writtenForm="operate" partOfSpeech="v"/>
      <Sense id="mini-operate__2.35.00.." synset="mini-operate-v"><Count>10</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-person-n">
      <Lemma writtenForm="person" partOfSpeech="n"/>
      <Sense id="mini-person__1.03.00.." synset="mini-person-n"><Count>60</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-place-n">
      <Lemma writtenForm="place" partOfSpeech="n"/>
      <Sense id="mini-place__1.15.00.." synset="mini-place-n"><Count>40</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-puppy-n">
      <Lemma writtenForm="puppy" partOfSpeech="n"/>
      <Sense id="mini-puppy__1.05.00.." synset="mini-puppy-n"><Count>2</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-pursue-v">
      <Lemma writtenForm="pursue" partOfSpeech="v"/>
      <Sense id="mini-pursue__2.38.00.." synset="mini-chase-v"><Count>5</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-quick-a">
      <Lemma writtenForm="quick" partOfSpeech="a"/>
      <Sense id="mini-quick__3.00.00.." synset="mini-quick-a"><Count>10</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-quickly-r">
      <Lemma writtenForm="quickly" partOfSpeech="r"/>
      <Sense id="mini-quickly__4.02.00.." synset="mini-quickly-r"><SenseRelation relType="antonym" target="mini-slowly__4.02.00.."/><SenseRelation relType="pertainym" target="mini-quick__3.00.00.."/><Count>22</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-race-n">
      <Lemma writtenForm="race" partOfSpeech="n"/>
      <Sense id="mini-race__1.04.00.." synset="mini-race-n"><Count>9</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-run-n">
      <Lemma writtenForm="run" partOfSpeech="n"/>
      <Sense id="mini-run__1.04.00.." synset="mini-race-n"><Count>5</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-run-v">
      <Lemma writtenForm="run" partOfSpeech="v"/>
      <Form writtenForm="ran"/>
      <Form writtenForm="running"/>
      <Sense id="mini-run__2.38.00.." synset="mini-run-v"><SenseRelation relType="derivation" target="mini-runner__1.18.00.."/><Count>48</Count></Sense>
      <Sense id="mini-run__2.35.00.." synset="mini-operate-v"><Count>12</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-runner-n">
      <Lemma writtenForm="runner" partOfSpeech="n"/>
      <Sense id="mini-runner__1.18.00.." synset="mini-runner-n"><SenseRelation relType="derivation" target="mini-run__2.38.00.."/><Count>4</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-shore-n">
      <Lemma writtenForm="shore" partOfSpeech="n"/>
      <Sense id="mini-shore__1.17.00.." synset="mini-shore-n"><Count>6</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-size-n">
      <Lemma writtenForm="size" partOfSpeech="n"/>
      <Sense id="mini-size__1.07.00.." synset="mini-size-n"><Count>16</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-slow-a">
      <Lemma writtenForm="slow" partOfSpeech="a"/>
      <Sense id="mini-slow__3.00.00.." synset="mini-slow-a"><SenseRelation relType="antonym" target="mini-fast__3.00.00.."/><Count>11</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-slowly-r">
      <Lemma writtenForm="slowly" partOfSpeech="r"/>
      <Sense id="mini-slowly__4.02.00.." synset="mini-slowly-r"><SenseRelation relType="pertainym" target="mini-slow__3.00.00.."/><SenseRelation relType="antonym" target="mini-quickly__4.02.00.."/><Count>24</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-small-a">
      <Lemma writtenForm="small" partOfSpeech="a"/>
      <Sense id="mini-small__3.00.00.." synset="mini-small-a"><SenseRelation relType="antonym" target="mini-large__3.00.00.."/><Count>58</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-swallow-v">
      <Lemma writtenForm="swallow" partOfSpeech="v"/>
      <Sense id="mini-swallow__2.34.00.." synset="mini-swallow-v"><Count>4</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-tail-n">
      <Lemma writtenForm="tail" partOfSpeech="n"/>
      <Sense id="mini-tail__1.05.00.." synset="mini-tail-n"><Count>7</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-take-v">
      <Lemma writtenForm="take" partOfSpeech="v"/>
      <Form writtenForm="took"/>
      <Form writtenForm="taken"/>
      <Sense id="mini-take__2.35.00.." synset="mini-take-v"><Count>70</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-take_off-v">
      <Lemma writtenForm="take off" partOfSpeech="v"/>
      <Sense id="mini-take_off__2.38.00.." synset="mini-takeoff-v"><Count>4</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-thing-n">
      <Lemma writtenForm="thing" partOfSpeech="n"/>
      <Sense id="mini-thing__1.03.00.." synset="mini-object-n"><Count>30</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-town-n">
      <Lemma writtenForm="town" partOfSpeech="n"/>
      <Sense id="mini-town__1.15.00.." synset="mini-city-n"><Count>20</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-truck-n">
      <Lemma writtenForm="truck" partOfSpeech="n"/>
      <Sense id="mini-truck__1.06.00.." synset="mini-truck-n"><Count>11</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-vehicle-n">
      <Lemma writtenForm="vehicle" partOfSpeech="n"/>
      <Sense id="mini-vehicle__1.06.00.." synset="mini-vehicle-n"><Count>8</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-walk-v">
      <Lemma writtenForm="walk" partOfSpeech="v"/>
      <Sense id="mini-walk__2.38.00.." synset="mini-walk-v"><Count>36</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="mini-entry-wheel-n">
      <Lemma writtenForm="wheel" partOfSpeech="n"/>
      <Sense id="mini-wheel__1.06.00.." synset="mini-wheel-n"><Count>7</Count></Sense>
    </LexicalEntry>
    <Synset id="mini-entity-n" ili="" partOfSpeech="n" lexfile="noun.Tops" members="mini-entity__1.03.00..">
      <Definition>anything that exists</Definition>
      <SynsetRelation relType="hyponym" target="mini-object-n"/>
      <SynsetRelation relType="hyponym" target="mini-place-n"/>
      <SynsetRelation relType="hyponym" target="mini-bank-n"/>
      <SynsetRelation relType="hyponym" target="mini-size-n"/>
      <SynsetRelation relType="hyponym" target="mini-race-n"/>
    </Synset>
    <Synset id="mini-object-n" ili="" partOfSpeech="n" lexfile="noun.Tops" members="mini-object__1.03.00.. mini-thing__1.03.00..">
      <Definition>an entity that can be seen and touched</Definition>
      <SynsetRelation relType="hypernym" target="mini-entity-n"/>
      <SynsetRelation relType="hyponym" target="mini-animal-n"/>
      <SynsetRelation relType="hyponym" target="mini-tail-n"/>
      <SynsetRelation relType="hyponym" target="mini-person-n"/>
      <SynsetRelation relType="hyponym" target="mini-food-n"/>
      <SynsetRelation relType="hyponym" target="mini-device-n"/>
    </Synset>
    <Synset id="mini-animal-n" ili="" partOfSpeech="n" lexfile="noun.Tops" members="mini-animal__1.03.00.. mini-creature__1.03.00..">
      <Definition>a living thing that moves and eats</Definition>
      <SynsetRelation relType="hypernym" target="mini-object-n"/>
      <SynsetRelation relType="hyponym" target="mini-dog-n"/>
      <SynsetRelation relType="hyponym" target="mini-cat-n"/>
      <SynsetRelation relType="hyponym" target="mini-mouse-n"/>
      <SynsetRelation relType="hyponym" target="mini-horse-n"/>
      <SynsetRelation relType="hyponym" target="mini-goose-n"/>
      <Example>the farmer feeds the animals</Example>
    </Synset>
    <Synset id="mini-dog-n" ili="" partOfSpeech="n" lexfile="noun.animal" members="mini-dog__1.05.00.. mini-hound__1.05.00..">
      <Definition>a tame animal that barks and guards a house</Definition>
      <SynsetRelation relType="hypernym" target="mini-animal-n"/>
      <SynsetRelation relType="hyponym" target="mini-puppy-n"/>
      <Example>the dog chased a cat</Example>
    </Synset>
    <Synset id="mini-puppy-n" ili="" partOfSpeech="n" lexfile="noun.animal" members="mini-puppy__1.05.00..">
      <Definition>a young dog</Definition>
      <SynsetRelation relType="hypernym" target="mini-dog-n"/>
    </Synset>
    <Synset id="mini-cat-n" ili="" partOfSpeech="n" lexfile="noun.animal" members="mini-cat__1.05.00..">
      <Definition>a small tame animal that purrs and hunts mice</Definition>
      <SynsetRelation relType="hypernym" target="mini-animal-n"/>
      <Example>the cat sleeps all day</Example>
    </Synset>
    <Synset id="mini-mouse-n" ili="" partOfSpeech="n" lexfile="noun.animal" members="mini-mouse__1.05.00..">
      <Definition>a small animal with a long thin tail</Definition>
      <SynsetRelation relType="hypernym" target="mini-animal-n"/>
      <SynsetRelation relType="mero_part" target="mini-tail-n"/>
      <Example>mice ate the cheese</Example>
    </Synset>
    <Synset id="mini-horse-n" ili="" partOfSpeech="n" lexfile="noun.animal" members="mini-horse__1.05.00..">
      <Definition>a large animal that people ride</Definition>
      <SynsetRelation relType="hypernym" target="mini-animal-n"/>
    </Synset>
    <Synset id="mini-goose-n" ili="" partOfSpeech="n" lexfile="noun.animal" members="mini-goose__1.05.00..">
      <Definition>a large water bird with a long neck</Definition>
      <SynsetRelation relType="hypernym" target="mini-animal-n"/>
    </Synset>
    <Synset id="mini-tail-n" ili="" partOfSpeech="n" lexfile="noun.animal" members="mini-tail__1.05.00..">
      <Definition>the part at the back of an animal's body</Definition>
      <SynsetRelation relType="hypernym" target="mini-object-n"/>
      <SynsetRelation relType="holo_part" target="mini-mouse-n"/>
    </Synset>
    <Synset id="mini-person-n" ili="" partOfSpeech="n" lexfile="noun.Tops" members="mini-person__1.03.00.. mini-human__1.03.00..">
      <Definition>a man, woman or child</Definition>
      <SynsetRelation relType="hypernym" target="mini-object-n"/>
      <SynsetRelation relType="hyponym" target="mini-child-n"/>
      <SynsetRelation relType="hyponym" target="mini-runner-n"/>
    </Synset>
    <Synset id="mini-child-n" ili="" partOfSpeech="n" lexfile="noun.person" members="mini-child__1.18.00.. mini-kid__1.18.00..">
      <Definition>a young person</Definition>
      <SynsetRelation relType="hypernym" target="mini-person-n"/>
      <Example>the children ran home</Example>
    </Synset>
    <Synset id="mini-runner-n" ili="" partOfSpeech="n" lexfile="noun.person" members="mini-runner__1.18.00..">
      <Definition>a person who runs</Definition>
      <SynsetRelation relType="hypernym" target="mini-person-n"/>
    </Synset>
    <Synset id="mini-food-n" ili="" partOfSpeech="n" lexfile="noun.Tops" members="mini-food__1.03.00..">
      <Definition>what people and animals eat</Definition>
      <SynsetRelation relType="hypernym" target="mini-object-n"/>
      <SynsetRelation relType="hyponym" target="mini-bread-n"/>
      <SynsetRelation relType="hyponym" target="mini-cheese-n"/>
      <SynsetRelation relType="hyponym" target="mini-apple-n"/>
      <SynsetRelation relType="hyponym" target="mini-hotdog-n"/>
    </Synset>
    <Synset id="mini-bread-n" ili="" partOfSpeech="n" lexfile="noun.food" members="mini-bread__1.13.00..">
      <Definition>food baked from flour and water</Definition>
      <SynsetRelation relType="hypernym" target="mini-food-n"/>
    </Synset>
    <Synset id="mini-cheese-n" ili="" partOfSpeech="n" lexfile="noun.food" members="mini-cheese__1.13.00..">
      <Definition>solid food made from milk</Definition>
      <SynsetRelation relType="hypernym" target="mini-food-n"/>
    </Synset>
    <Synset id="mini-apple-n" ili="" partOfSpeech="n" lexfile="noun.food" members="mini-apple__1.13.00..">
      <Definition>a round fruit with firm sweet flesh</Definition>
      <SynsetRelation relType="hypernym" target="mini-food-n"/>
    </Synset>
    <Synset id="mini-hotdog-n" ili="" partOfSpeech="n" lexfile="noun.food" members="mini-hot_dog__1.13.00..">
      <Definition>a sausage served in bread</Definition>
      <SynsetRelation relType="hypernym" target="mini-food-n"/>
    </Synset>
    <Synset id="mini-device-n" ili="" partOfSpeech="n" lexfile="noun.artifact" members="mini-device__1.06.00.. mini-machine__1.06.00..">
      <Definition>an object made to do some work</Definition>
      <SynsetRelation relType="hypernym" target="mini-object-n"/>
      <SynsetRelation relType="hyponym" target="mini-computer-n"/>
      <SynsetRelation relType="hyponym" target="mini-pointer-n"/>
      <SynsetRelation relType="hyponym" target="mini-vehicle-n"/>
      <SynsetRelation relType="hyponym" target="mini-wheel-n"/>
    </Synset>
    <Synset id="mini-computer-n" ili="" partOfSpeech="n" lexfile="noun.artifact" members="mini-computer__1.06.00..">
      <Definition>a machine that stores data and runs programs</Definition>
      <SynsetRelation relType="hypernym" target="mini-device-n"/>
    </Synset>
    <Synset id="mini-pointer-n" ili="" partOfSpeech="n" lexfile="noun.artifact" members="mini-mouse__1.06.00..">
      <Definition>a device moved by hand to point at things on a screen</Definition>
      <SynsetRelation relType="hypernym" target="mini-device-n"/>
      <SynsetRelation relType="domain_topic" target="mini-computer-n"/>
      <Example>click the left button of the mouse</Example>
    </Synset>
    <Synset id="mini-vehicle-n" ili="" partOfSpeech="n" lexfile="noun.artifact" members="mini-vehicle__1.06.00..">
      <Definition>a machine that carries people or goods</Definition>
      <SynsetRelation relType="hypernym" target="mini-device-n"/>
      <SynsetRelation relType="hyponym" target="mini-car-n"/>
      <SynsetRelation relType="hyponym" target="mini-truck-n"/>
    </Synset>
    <Synset id="mini-car-n" ili="" partOfSpeech="n" lexfile="noun.artifact" members="mini-car__1.06.00.. mini-automobile__1.06.00..">
      <Definition>a road vehicle with four wheels and an engine</Definition>
      <SynsetRelation relType="hypernym" target="mini-vehicle-n"/>
      <SynsetRelation relType="mero_part" target="mini-wheel-n"/>
      <Example>she drove the car to work</Example>
    </Synset>
    <Synset id="mini-truck-n" ili="" partOfSpeech="n" lexfile="noun.artifact" members="mini-truck__1.06.00.. mini-lorry__1.06.00..">
      <Definition>a large road vehicle for heavy goods</Definition>
      <SynsetRelation relType="hypernym" target="mini-vehicle-n"/>
    </Synset>
    <Synset id="mini-wheel-n" ili="" partOfSpeech="n" lexfile="noun.artifact" members="mini-wheel__1.06.00..">
      <Definition>a round part that turns under a vehicle</Definition>
      <SynsetRelation relType="hypernym" target="mini-device-n"/>
      <SynsetRelation relType="holo_part" target="mini-car-n"/>
    </Synset>
    <Synset id="mini-place-n" ili="" partOfSpeech="n" lexfile="noun.location" members="mini-place__1.15.00..">
      <Definition>a part of space</Definition>
      <SynsetRelation relType="hypernym" target="mini-entity-n"/>
      <SynsetRelation relType="hyponym" target="mini-city-n"/>
      <SynsetRelation relType="hyponym" target="mini-shore-n"/>
    </Synset>
    <Synset id="mini-city-n" ili="" partOfSpeech="n" lexfile="noun.location" members="mini-city__1.15.00.. mini-town__1.15.00..">
      <Definition>a place where many people live</Definition>
      <SynsetRelation relType="hypernym" target="mini-place-n"/>
      <SynsetRelation relType="instance_hyponym" target="mini-paris-n"/>
    </Synset>
    <Synset id="mini-paris-n" ili="" partOfSpeech="n" lexfile="noun.location" members="mini-paris__1.15.00..">
      <Definition>the capital city of France</Definition>
      <SynsetRelation relType="instance_hypernym" target="mini-city-n"/>
    </Synset>
    <Synset id="mini-shore-n" ili="" partOfSpeech="n" lexfile="noun.object" members="mini-bank__1.17.00.. mini-shore__1.17.00..">
      <Definition>the land along the side of a river</Definition>
      <SynsetRelation relType="hypernym" target="mini-place-n"/>
      <Example>they sat on the bank and fished</Example>
    </Synset>
    <Synset id="mini-bank-n" ili="" partOfSpeech="n" lexfile="noun.group" members="mini-bank__1.14.00..">
      <Definition>a business that keeps and lends money</Definition>
      <SynsetRelation relType="hypernym" target="mini-entity-n"/>
      <Example>the bank gave her a loan</Example>
    </Synset>
    <Synset id="mini-size-n" ili="" partOfSpeech="n" lexfile="noun.attribute" members="mini-size__1.07.00..">
      <Definition>how big something is</Definition>
      <SynsetRelation relType="hypernym" target="mini-entity-n"/>
      <SynsetRelation relType="attribute" target="mini-big-a"/>
      <SynsetRelation relType="attribute" target="mini-small-a"/>
    </Synset>
    <Synset id="mini-race-n" ili="" partOfSpeech="n" lexfile="noun.act" members="mini-run__1.04.00.. mini-race__1.04.00..">
      <Definition>a contest of speed</Definition>
      <SynsetRelation relType="hypernym" target="mini-entity-n"/>
    </Synset>
    <Synset id="mini-move-v" ili="" partOfSpeech="v" lexfile="verb.motion" members="mini-move__2.38.00.. mini-go__2.38.00..">
      <Definition>change place</Definition>
      <SynsetRelation relType="hyponym" target="mini-run-v"/>
      <SynsetRelation relType="hyponym" target="mini-walk-v"/>
      <SynsetRelation relType="hyponym" target="mini-chase-v"/>
      <SynsetRelation relType="hyponym" target="mini-takeoff-v"/>
    </Synset>
    <Synset id="mini-run-v" ili="" partOfSpeech="v" lexfile="verb.motion" members="mini-run__2.38.00..">
      <Definition>move fast on foot</Definition>
      <SynsetRelation relType="hypernym" target="mini-move-v"/>
      <Example>the dog ran across the field</Example>
    </Synset>
    <Synset id="mini-walk-v" ili="" partOfSpeech="v" lexfile="verb.motion" members="mini-walk__2.38.00..">
      <Definition>move on foot at an easy pace</Definition>
      <SynsetRelation relType="hypernym" target="mini-move-v"/>
    </Synset>
    <Synset id="mini-chase-v" ili="" partOfSpeech="v" lexfile="verb.motion" members="mini-chase__2.38.00.. mini-pursue__2.38.00.. mini-dog__2.38.00..">
      <Definition>go after in order to catch</Definition>
      <SynsetRelation relType="hypernym" target="mini-move-v"/>
    </Synset>
    <Synset id="mini-takeoff-v" ili="" partOfSpeech="v" lexfile="verb.motion" members="mini-take_off__2.38.00..">
      <Definition>leave the ground and start to fly</Definition>
      <SynsetRelation relType="hypernym" target="mini-move-v"/>
      <Example>the plane took off at noon</Example>
    </Synset>
    <Synset id="mini-take-v" ili="" partOfSpeech="v" lexfile="verb.contact" members="mini-take__2.35.00..">
      <Definition>get hold of</Definition>
    </Synset>
    <Synset id="mini-operate-v" ili="" partOfSpeech="v" lexfile="verb.contact" members="mini-operate__2.35.00.. mini-run__2.35.00..">
      <Definition>make a machine or program work</Definition>
      <Example>run the program again</Example>
    </Synset>
    <Synset id="mini-eat-v" ili="" partOfSpeech="v" lexfile="verb.consumption" members="mini-eat__2.34.00..">
      <Definition>take food into the mouth and swallow it</Definition>
      <SynsetRelation relType="entails" target="mini-swallow-v"/>
      <SynsetRelation relType="hyponym" target="mini-devour-v"/>
    </Synset>
    <Synset id="mini-devour-v" ili="" partOfSpeech="v" lexfile="verb.consumption" members="mini-devour__2.34.00.. mini-gobble__2.34.00..">
      <Definition>eat quickly and greedily</Definition>
      <SynsetRelation relType="hypernym" target="mini-eat-v"/>
    </Synset>
    <Synset id="mini-swallow-v" ili="" partOfSpeech="v" lexfile="verb.consumption" members="mini-swallow__2.34.00..">
      <Definition>pass food down the throat</Definition>
    </Synset>
    <Synset id="mini-big-a" ili="" partOfSpeech="a" lexfile="adj.all" members="mini-big__3.00.00.. mini-large__3.00.00..">
      <Definition>above the usual size</Definition>
      <SynsetRelation relType="attribute" target="mini-size-n"/>
      <SynsetRelation relType="similar" target="mini-huge-a"/>
      <Example>a big house</Example>
    </Synset>
    <Synset id="mini-huge-a" ili="" partOfSpeech="s" lexfile="adj.all" members="mini-huge__5.00.00.big.00 mini-enormous__5.00.00.big.00">
      <Definition>very big</Definition>
      <SynsetRelation relType="similar" target="mini-big-a"/>
    </Synset>
    <Synset id="mini-small-a" ili="" partOfSpeech="a" lexfile="adj.all" members="mini-small__3.00.00.. mini-little__3.00.00..">
      <Definition>below the usual size</Definition>
      <SynsetRelation relType="attribute" target="mini-size-n"/>
    </Synset>
    <Synset id="mini-good-a" ili="" partOfSpeech="a" lexfile="adj.all" members="mini-good__3.00.00..">
      <Definition>having the qualities that are wanted</Definition>
    </Synset>
    <Synset id="mini-bad-a" ili="" partOfSpeech="a" lexfile="adj.all" members="mini-bad__3.00.00..">
      <Definition>lacking the qualities that are wanted</Definition>
    </Synset>
    <Synset id="mini-quick-a" ili="" partOfSpeech="a" lexfile="adj.all" members="mini-quick__3.00.00.. mini-fast__3.00.00..">
      <Definition>moving with speed</Definition>
    </Synset>
    <Synset id="mini-slow-a" ili="" partOfSpeech="a" lexfile="adj.all" members="mini-slow__3.00.00..">
      <Definition>moving without speed</Definition>
    </Synset>
    <Synset id="mini-quickly-r" ili="" partOfSpeech="r" lexfile="adv.all" members="mini-quickly__4.02.00.. mini-fast__4.02.00..">
      <Definition>with speed</Definition>
      <Example>she ate quickly</Example>
    </Synset>
    <Synset id="mini-slowly-r" ili="" partOfSpeech="r" lexfile="adv.all" members="mini-slowly__4.02.00..">
      <Definition>without speed</Definition>
    </Synset>
  </Lexicon>
</LexicalResource>
