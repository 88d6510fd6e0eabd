import type { Vocabulary } from './vocabulary';

export const SPANISH: Vocabulary = {
  transition: 'transiciona, transicione, transicionar, haz la transición',
  move: 'pasa, pase, pasar, ve, vaya, ir, cambia, cambie, vuelve, vuelva, regresa, avanza, continúa',
  handOver: 'transfiere, transfiera, deriva',
  call: 'llama, llame, llamar, invoca, invoque, ejecuta, ejecute, ejecutar',
  use: 'usa, usar, utiliza, utilice, utilizar',
  store: 'guarda, guarde, guardar',

  transitionTold: 'transiciones, transición',
  moveTold: 'pases, vayas, cambies, vuelvas, pasará',
  callTold: 'llames, invoques, ejecutes, utilices, llamará',

  means: 'con, mediante, usando',
  errands: '',

  fillers: 'ahora, siempre, primero, directamente, inmediatamente, de inmediato, de nuevo',
  directions: 'a, al, hacia',
  articles: 'el, la',

  stateNouns: 'estado',
  stepNouns: 'paso, etapa, fase',
  toolNouns: 'herramienta, función',
  variableNouns: '',

  phraseEnds: 'y, o, con, para, si, cuando, ahora, inmediatamente',
  comparisons: 'es, era',
  addressWords: 'dirección, ciudad, calle',

  nonNames: 'siguiente, anterior, adecuado, correspondiente, de, del',
  blanks: 'nombre, número, numero, teléfono, telefono, fecha, hora, correo',
  actions: 'buscar, consultar, verificar, reservar, agendar, cancelar, crear, enviar, obtener',

  urgings: 'por favor, ahora, siempre, primero, después, debes, debe, tienes que',
  connectors: 'y, o, pero, luego, entonces',
  contrasts: 'sino, simplemente',
  consequences: 'entonces',
  conditions: 'si, cuando, una vez, antes de, después de, hasta que, en cuanto',
  branches: 'sí, siguiente paso',
  alternatives: 'si, cuando, o, de lo contrario',
  subjects: 'se, que, cliente, usuario, él, ella, ni',
  relatives: 'que',
  participles: 'hecho, hecha, creado, creada',
  prohibitions:
    'nunca, jamás, no debes, no debe, no hagas, no hacer, prohibido, evita, ningún caso',
  narration: 'va a, vas a, no puedes',
  reporting: 'di, dile, diga, explica',
  predicates: 'es, está, ocurre',
  asides: 'más tarde, más adelante, allí, en el siguiente estado, por ejemplo, ejemplo:',
  asideHeadings: 'ejemplo, ejemplos',
  examples: 'por ejemplo',
  everywhere: 'en cualquier momento, en cualquier estado',
  telling: 'di, dile, lee, informa, ofrece',
  results: 'resultado, resultados',
  pleasantries: 'gracias, nada, adiós',
  lookUps: 'devuelve, busca, consulta',
};
