import type { Vocabulary } from './vocabulary';

export const GERMAN: Vocabulary = {
  transition: '',
  move: 'wechsle, wechsel, wechseln, gehe, geh, gehen, springe, spring, springen, kehre, kehren, weiter',
  handOver: 'leite, leiten, verbinde, verbinden',
  call: 'rufe, ruf, rufen',
  use: 'nutze, nutzen, benutze, benutzen, verwende, verwenden, führe, führen',
  store: 'setze, setzen, speichere, speichern',

  transitionTold: '',
  moveTold: 'wechselt, wechselst, geht, gehst, springt',
  callTold: 'ruft, rufst, nutzt, benutzt, verwendet',

  means: 'mit, mittels, über',
  errands: '',

  fillers: `sie, bitte, dann, danach, jetzt, nun, sofort, direkt, immer, zuerst, anschließend, zurück,
    hier, nicht, nie, niemals`,
  directions: 'zu, zum, zur, in, ins, nach',
  articles: 'den, dem, das, die, der',

  stateNouns: 'zustand',
  stepNouns: 'schritt',
  toolNouns: 'funktion, werkzeug',
  variableNouns: '',

  phraseEnds: 'auf, aus, und, oder, mit, um, wenn, sobald, falls, zurück, wechseln, nicht',
  comparisons: 'ist, war',
  addressWords: '',

  nonNames: 'nächsten, vorherigen, passenden, richtigen, letzten, ersten',
  blanks: 'nummer, telefonnummer, datum, uhrzeit, adresse, vorname, nachname',
  actions: 'buche, prüfe, pruefe, suche, sende, hole',

  urgings: 'bitte, sonst, ansonsten, danach, anschließend, zuerst',
  connectors: 'und, oder, aber, dann',
  contrasts: 'sondern, stattdessen',
  consequences: 'dann',
  conditions: 'wenn, falls, sobald, nachdem, bevor, bis',
  branches: 'ja, nein, sonst, ansonsten, nächster schritt',
  alternatives: 'wenn, falls, oder, sonst, ansonsten',
  subjects: 'ich, wir, du, er, sie, zu',
  relatives: 'dass, ob',
  participles: 'gebucht, erstellt, gefunden',
  prohibitions:
    'nicht, nie, niemals, keinesfalls, keinen fall, keinen umständen, verboten, vermeide',
  narration: 'wird, wirst, werden, wurde',
  reporting: 'sage, sag, sagen, erkläre',
  predicates: 'ist, wird, erfolgt',
  asides: 'später, dort, im nächsten zustand, zum beispiel, z.b., beispiel:',
  asideHeadings: 'beispiel, beispiele, überblick',
  examples: 'z.b., zum beispiel',
  everywhere: 'jederzeit, zu jedem zeitpunkt, in jedem zustand',
  telling: 'sage, sag, nenne, lies, teile',
  results: 'ergebnis, ergebnisse',
  pleasantries: 'danke, nichts, wiederhören',
  lookUps: 'liefert, sucht, prüft',
};
