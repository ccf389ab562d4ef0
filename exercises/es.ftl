### The words that Hanoi Lab puts on a sheet, in Spanish. Model-translated; no teacher has reviewed them.
###
### Translate the text after each = sign. Keep every { $value }, and move it where your language needs it.
### Where a phrase has forms such as [one] and *[other], give those that your language has: [zero], [one],
### [two], [few], [many] and *[other]. The format is Fluent: https://projectfluent.org

## Settings. Do not translate these.

format = 1
# With yes, a thousand prints as 1,000. With no, it prints as 1000.
commas-in-numbers = no

## The page

page-model = Modelo
page-stop = Deténganse para la puesta en común
page-finished-early = ¿Terminaron antes?
page-minutes = min
page-page = Página
page-version = Versión
page-score = Puntaje
page-name = Nombre
page-date = Fecha
page-question = Pregunta
page-answer = Respuesta:
page-marking = Calificación:
page-key = Solucionario
page-notes = Notas para el docente
page-grid = Tabla de respuestas
page-manager = Coordinador/a
page-manager-duty = controla el tiempo; pide la opinión de todos
page-recorder = Secretario/a
page-recorder-duty = escribe lo que acuerda el equipo
page-presenter = Portavoz
page-presenter-duty = habla y pregunta en nombre del equipo
page-reflector = Observador/a
page-reflector-duty = anota cómo trabaja el equipo
points = { $count ->
    [one] { $count } punto
   *[other] { $count } puntos
  }
# For screen readers
page-logo = Logotipo
page-blank = espacio en blanco
page-right-answer = Respuesta correcta:

## A sheet on the screen

screen-blank = Espacio en blanco
screen-blank-in = Espacio en blanco de la pregunta { $number }
screen-answer-to = Respuesta a la pregunta { $number }
screen-figure = Lo que agregarías a la figura
screen-figure-in = Lo que agregarías a la figura de la pregunta { $number }
screen-figure-prompt = Escribe lo que agregarías a la figura
screen-no-answer = (sin respuesta)
screen-toolbar = Tu trabajo
screen-download = Descargar para entregar
screen-print = Imprimir
screen-open = Abrir…
screen-open-tip = Continúa desde un archivo que descargaste
screen-clear = Borrar
screen-clear-tip = Quita tu trabajo de este navegador
screen-cannot-save = Este navegador no puede guardar tu trabajo. Descárgalo antes de cerrar la página.
screen-will-save = Tu trabajo se guarda en este navegador mientras escribes.
screen-restored = Se recuperó tu trabajo guardado. ¿No es tuyo? Pulsa Borrar.
screen-saved = Guardado en este navegador.
screen-ask-clear = ¿Borrar de este navegador todo el trabajo de esta hoja? No se puede deshacer.
screen-cleared = Tu trabajo se borró de este navegador.
screen-hand-in = Entrega { $file }, que está en tus descargas.
screen-no-name = Ese archivo no lleva nombre. Escribe tu nombre y descárgalo otra vez.
screen-no-answers = { $file } no contiene respuestas. Elige un archivo creado con Descargar.
screen-newer = { $file } es de un Hanoi Lab más reciente. Ábrelo en su propia hoja.
screen-other-sheet = { $file } es de { $activity }, versión { $code }. Ábrelo en esa hoja.
screen-ask-replace = ¿Reemplazar el trabajo de esta hoja por { $file }?

## The facilitator's notes

notes-objectives = Los estudiantes podrán
notes-skills = Habilidades de proceso
notes-prerequisites = Conocimientos previos
notes-materials = Materiales
notes-notebook = Cuaderno complementario:
notes-timing = Tiempos
notes-part = Parte
notes-questions = Preguntas
notes-minutes = Minutos
notes-ends = Termina en el minuto
notes-extension = ampliación
notes-report = Puesta en común
notes-running = Desarrollo de la clase
notes-other = Notas
notes-explore = exploración
notes-invent = invención
notes-apply = aplicación
notes-key = pregunta clave
notes-misconception = confronta una idea errónea
notes-choice = Opción
notes-feedback = Comentario

## Class sets and quizzes

class-team = Equipo { $name }
class-team-also = { $team }, también con { $others }
class-sheets = Todas las hojas
class-keys = Todos los solucionarios
class-grid-help =
    Cada columna es una pregunta. Busque el código que aparece al pie de la hoja. Para los dibujos, las
    respuestas largas y los criterios de calificación, vea el solucionario.
class-see-key = ver solucionario
class-every-version = En todas las versiones
class-not-marked = (no se califica aquí)
class-question-version = { $question }, versión { $code }

## Pieces of sentences

and = { $first } y { $second }
disks = { $count ->
    [one] { $count } disco
   *[other] { $count } discos
  }
moves = { $count ->
    [one] { $count } movimiento
   *[other] { $count } movimientos
  }
calls = { $count ->
    [one] { $count } llamada
   *[other] { $count } llamadas
  }
move = disco { $disk } de { $from } a { $to }
# These build up a puzzle, as in "3 disks from A to D on 4 pegs".
puzzle = { $count ->
    [one] { $count } disco de { $from } a { $to }
   *[other] { $count } discos de { $from } a { $to }
  }
puzzle-pegs = { $puzzle } con { $count } postes
puzzle-cyclic = { $puzzle }, solo en sentido horario
puzzle-adjacent = { $puzzle }, solo entre postes vecinos

## Question components. These are Markdown, with math between dollar signs.

list-moves = Escribe los movimientos de la solución para { $puzzle }.
list-moves-part = Escribe los movimientos { $first } a { $last } de la solución para { $puzzle }.
list-moves-move = Movimiento
list-moves-disk = Disco
list-moves-pegs = Postes
choose-moves = ¿Qué lista es la solución para { $puzzle }?
choose-moves-first = { $count ->
    [one] ¿Cuál es el primer movimiento de la solución para { $puzzle }?
   *[other] ¿Qué lista tiene los primeros { $count } movimientos de la solución para { $puzzle }?
  }
draw-pegs =
    Sigue la solución para { $puzzle }. Dibuja los discos, con sus números, justo después del movimiento
    { $number }.
draw-pegs-start = Inicio
draw-pegs-after = Tras el movimiento { $number }
fill-tree = Este árbol muestra las llamadas que mueven { $puzzle }.
fill-tree-run = Este árbol muestra las llamadas de { $call }.
fill-tree-results = El valor que sigue a `=` es lo que devuelve la llamada.
fill-tree-task = Completa los recuadros punteados.
fill-stack = El programa está moviendo { $puzzle }, y hace el movimiento { $number }.
fill-stack-move = { $call } está haciendo el movimiento { $number }.
fill-stack-named = Mientras se ejecuta { $call }, se acaba de llamar a { $inner } por primera vez.
fill-stack-numbered =
    Numera las llamadas en el orden en que empiezan, de modo que { $call } sea la llamada 1. La llamada
    { $number } acaba de empezar.
fill-stack-task = Escribe las llamadas que empezaron y aún no terminaron.
fill-stack-task-results =
    Escribe las llamadas que empezaron y aún no terminaron, y lo que devolverá cada una.
fill-stack-shared = En todas las llamadas, { $values }.
fill-stack-stack = Pila
fill-stack-call = Llamada
fill-stack-result = Devolverá
fill-stack-newest = la más reciente
fill-stack-oldest = la más antigua
fill-table =
    Considera la tarea de mover { $puzzle }. Sea { $symbol } el número de movimientos que requiere con
    $n$ discos. Completa la tabla.
fill-table-smallest =
    Considera la tarea de mover { $puzzle }. Sea { $symbol } el número de movimientos que requiere con
    solo los $n$ discos más pequeños. Completa la tabla.
fill-terms = Sea { $base }. Para $n$ mayor, sea { $rule }. Completa la tabla.
find-fault =
    Este código debería mover { $puzzle }, pero una línea está mal. ¿Cuál? Indica su número y escríbela
    correctamente.
find-fault-answer = La línea debería ser { $line }
find-fault-swap = Dos de los postes están intercambiados.

## Labels in figures. Short ones keep a figure small.

label-start = inicio
label-after = tras el mov. { $number }
label-source = origen
label-inter = auxiliar
label-dest = destino
label-move = mov.
label-move-number = mov. { $number }
label-disk = disco
label-disk-number = disco { $number }
label-illegal = ilegal
label-returns = devuelve { $value }
label-no-return = no terminó
label-hides = oculta { $amount }
label-then = luego { $amount }
label-calls = llamadas
label-moves = movimientos
label-disks = discos
label-work = trabajo
label-yes = sí: el caso base
label-no = no
label-return = volver
label-log = { $label } (escala logarítmica)
label-adjacent = en línea
label-cyclic = sentido horario
label-classic = clásico
label-pegs = { $count } postes

## Descriptions of figures, for screen readers

alt-peg-blank = El poste { $peg } está en blanco.
alt-peg-empty = El poste { $peg } está vacío.
alt-peg = { $count ->
    [one] El poste { $peg } tiene el disco { $list }.
   *[other] El poste { $peg } tiene los discos { $list }.
  }
alt-ring = Un círculo de flechas lleva de cada poste al siguiente.
alt-monster-empty = El monstruo { $name } no tiene nada.
alt-monster = { $count ->
    [one] El monstruo { $name } tiene la esfera { $list }.
   *[other] El monstruo { $name } tiene las esferas { $list }.
  }
alt-tree = Un árbol de recursión, en el orden en que ocurren las cosas.
alt-tree-of-calls = Un árbol de recursión, en el orden en que empiezan las llamadas.
alt-level = Nivel { $number }: { $content }.
alt-blank-call = una llamada por completar
alt-blank-move = un movimiento por completar
alt-route = de { $from } a { $to }
alt-more = { $count ->
    [one] Y { $count } nodo más.
   *[other] Y { $count } nodos más.
  }
alt-levels = El árbol de recursión, nivel por nivel. { $rows }. En total, { $amount }.
alt-work = trabajo { $number }
alt-ruler = Una regla con una marca por movimiento, tan alta como el disco que se mueve: { $list }.
alt-cube = { $count ->
    [one] Un cubo de { $count } dimensión, con un recorrido resaltado por sus aristas: { $list }.
   *[other] Un cubo de { $count } dimensiones, con un recorrido resaltado por sus aristas: { $list }.
  }
alt-states =
    Las { $count } posiciones de { $disks } como un triángulo de triángulos, con una línea por cada
    movimiento legal y una torre en cada esquina.
alt-path = Un camino resaltado de { $moves } pasa por { $list }.
alt-long-path = Un camino resaltado de { $moves } pasa por { $list } y continúa.
alt-chart = Una gráfica de { $upward } según { $across }, hasta { $number }: { $lines }.
alt-line = { $name } va de { $first } a { $last }
alt-flowchart =
    Un diagrama de flujo de { $call }. Pregunta { $test } Si es así: { $base }. Si no: { $steps }.
    Después termina.
alt-then = { $first }, luego { $second }

## Formulas read aloud

math-squared = { $base } al cuadrado
math-cubed = { $base } al cubo
math-power = { $base } elevado a { $power }
math-sub = { $base } sub { $index }
math-range = { $operator } desde { $from } hasta { $to } de
math-over = { $operator } sobre { $set } de
math-below = { $base } con { $mark } debajo,
math-above = { $base } con { $mark } encima,
math-choose = combinaciones de { $top } en { $bottom }
math-fraction = la fracción { $top } entre { $bottom }
math-square-root = la raíz cuadrada de { $inside }, fin de la raíz,
math-root = raíz { $index } de { $inside }, fin de la raíz,
math-end-power = fin del exponente
math-end-sub = fin del subíndice
math-end-fraction = fin de la fracción
math-of = de
math-space = espacio
math-plus = más
math-minus = menos
math-plus-or-minus = más o menos
math-times = por
math-divided-by = dividido entre
math-equals = es igual a
math-is-not-equal-to = es distinto de
math-is-approximately = es aproximadamente
math-is-congruent-to = es congruente con
math-is-less-than = es menor que
math-is-greater-than = es mayor que
math-is-at-most = es menor o igual que
math-is-at-least = es mayor o igual que
math-to = a
math-implies = implica
math-if-and-only-if = si y solo si
math-open-bracket = abre paréntesis
math-close-bracket = cierra paréntesis
math-open-square-bracket = abre corchete
math-close-square-bracket = cierra corchete
math-open-brace = abre llave
math-close-brace = cierra llave
math-bar = barra
math-floor-of = piso de
math-end-floor = fin del piso
math-ceiling-of = techo de
math-end-ceiling = fin del techo
math-and-so-on = y así sucesivamente
math-factorial = factorial
math-prime = prima
math-the-sum = la suma
math-the-product = el producto
math-the-integral = la integral
math-infinity = infinito
math-is-in = pertenece a
math-is-not-in = no pertenece a
math-is-a-subset-of = es subconjunto de
math-union = unión
math-intersection = intersección
math-the-empty-set = el conjunto vacío
math-exclusive-or = o exclusivo
math-and = y
math-or = o
math-not = no
math-for-all = para todo
math-there-exists = existe
math-much-greater-than = mucho mayor que
math-alpha = alfa
math-beta = beta
math-theta = zeta
math-big-theta = zeta mayúscula
math-big-omega = omega mayúscula
math-lambda = lambda
math-pi = pi
math-phi = fi
math-delta = delta
math-hat = circunflejo
math-vector = vector

## Known mistakes: a name, a question to ask, and an explanation

mistake-never-resumes = no continúa cuando termina la primera llamada
mistake-never-resumes-question = Cuando termina una llamada, ¿por dónde sigue el programa?
mistake-never-resumes-explanation =
    Cuando una llamada termina, el programa vuelve a la llamada que la hizo y sigue en la línea
    siguiente. El caso base termina solo esa llamada. A cada llamada en espera aún le falta mover un
    disco y hacer una segunda llamada.
mistake-moves-before-recursing = mueve antes de la recursión
mistake-moves-before-recursing-question =
    ¿Dónde deben estar los discos pequeños para que el más grande pueda moverse?
mistake-moves-before-recursing-explanation =
    El disco más grande se mueve cuando los pequeños aún están encima. Su movimiento va entre las dos
    llamadas: quitar los discos pequeños, mover el más grande y volver a poner los pequeños encima.
mistake-moves-after-both-calls = mueve después de las dos llamadas
mistake-moves-after-both-calls-question =
    ¿Dónde están los discos pequeños tras las dos llamadas? ¿Puede el más grande ponerse debajo?
mistake-moves-after-both-calls-explanation =
    Los discos pequeños llegan al destino antes que el más grande. Su movimiento va entre las dos
    llamadas, mientras ellos esperan en el poste auxiliar.
mistake-second-call-missing = falta la segunda llamada
mistake-second-call-missing-question =
    Cuando ya se movió el disco más grande, ¿dónde están los demás y dónde deberían estar?
mistake-second-call-missing-explanation =
    Los discos pequeños se quedan en el poste auxiliar. Después de mover el más grande, una segunda
    llamada debe llevarlos de inter a dest.
mistake-pegs-never-swapped = los postes nunca se intercambian
mistake-pegs-never-swapped-question = ¿Los discos pequeños van entre los mismos postes que la torre entera?
mistake-pegs-never-swapped-explanation =
    Las dos llamadas reciben los postes en el mismo orden, así que todos los movimientos son iguales. La
    primera llamada debe ir de source a inter, y la segunda de inter a dest.
mistake-first-call-not-swapped = postes sin intercambiar en la primera llamada
mistake-first-call-not-swapped-question =
    ¿Dónde deben esperar los discos pequeños para que el más grande pueda moverse?
mistake-first-call-not-swapped-explanation =
    La primera llamada envía los discos pequeños a dest, donde bloquean al más grande. Debe enviarlos a
    inter, con dest como poste auxiliar.
mistake-second-call-not-swapped = postes sin intercambiar en la segunda llamada
mistake-second-call-not-swapped-question =
    ¿En qué poste están los discos pequeños cuando empieza la segunda llamada?
mistake-second-call-not-swapped-explanation =
    La segunda llamada busca los discos pequeños en source, pero la primera los dejó en inter. Debe
    tomarlos de inter, con source como poste auxiliar.
mistake-base-case-makes-no-move = el caso base no mueve nada
mistake-base-case-makes-no-move-question = ¿Qué disco no se mueve nunca, y qué llamada debía moverlo?
mistake-base-case-makes-no-move-explanation =
    La recursión se detiene en 1 disco sin moverlo. Hay que mover ese disco en el caso base, o detenerse
    en 0 discos, donde no hay nada que hacer.
mistake-base-case-zero-moves = el caso base con n = 0 hace un movimiento
mistake-base-case-zero-moves-question = ¿Cuántos movimientos necesita una torre sin discos?
mistake-base-case-zero-moves-explanation =
    El caso base mueve un disco cuando no hay ninguno, así que estos son los movimientos de una torre
    con un disco más. Hay que detenerse en 1 disco y moverlo, o detenerse en 0 y no hacer nada.
mistake-shared-variables = todas las llamadas comparten las mismas variables
mistake-shared-variables-question =
    Cuando termina una llamada, ¿cuánto valen n, source, inter y dest en la llamada que la hizo?
mistake-shared-variables-explanation =
    Los valores de la llamada interior se siguen usando después de que termina. Cada llamada tiene sus
    propios parámetros, que esperan en la pila, sin cambios, hasta que esa llamada continúa.
mistake-outer-call-swapped = inter y dest intercambiados en la llamada inicial
mistake-outer-call-swapped-question = ¿En qué poste termina la torre, y en cuál debería terminar?
mistake-outer-call-swapped-explanation =
    Todos los movimientos son legales, pero el poste auxiliar y el destino están intercambiados, así que
    la torre llega al poste equivocado. Hay que intercambiarlos en la llamada inicial.
mistake-no-base-case = no hay caso base
mistake-no-base-case-question = ¿Qué problema es tan pequeño que no necesita otra llamada?
mistake-no-base-case-explanation =
    Cada llamada hace otra, así que ninguna termina. La función debe empezar comprobando si tiene el
    problema más pequeño y, en ese caso, terminar sin recursión.
mistake-unreachable-base-case = nunca se llega al caso base
mistake-unreachable-base-case-question =
    Las llamadas pasan del punto en que deberían detenerse. ¿Por qué no las detiene el caso base?
mistake-unreachable-base-case-explanation =
    El caso base no termina la recursión. Su condición debe ir antes de toda llamada recursiva, debe
    cumplirse para un valor al que las llamadas sí lleguen, y debe ir seguida de un return.
mistake-argument-does-not-shrink = el argumento no disminuye
mistake-argument-does-not-shrink-question =
    ¿En qué sentido el problema de cada llamada es menor que el de la llamada anterior?
mistake-argument-does-not-shrink-explanation =
    Una llamada pasa a la siguiente un problema que no es menor que el suyo, así que el caso base nunca
    se acerca. Cada llamada recursiva debe recibir uno menor, como n - 1.
mistake-wrong-peg-for-even-n = bucle que termina en el poste equivocado si n es par
mistake-wrong-peg-for-even-n-question =
    ¿Adónde debe ir primero el disco más pequeño con 1 disco? ¿Y con 2? ¿Y con 3?
mistake-wrong-peg-for-even-n-explanation =
    El disco más pequeño recorre los postes en el mismo sentido para todo n. Debe ir primero al destino
    si n es impar, y primero al poste auxiliar si n es par.
mistake-cut-short = lista incompleta
mistake-cut-short-question =
    Hasta aquí todos los movimientos son correctos. ¿Qué discos aún no están en su lugar?
mistake-cut-short-explanation =
    Estos movimientos empiezan una solución mínima, pero se detienen antes de la meta. Hay que continuar
    desde la última posición.
mistake-longer-than-needed = legal, pero más larga de lo necesario
mistake-longer-than-needed-question = ¿Qué parte de tu solución podría hacerse con menos movimientos?
mistake-longer-than-needed-explanation =
    Se llega a la meta, pero con movimientos de más. Planifica primero la ruta del disco más grande.
    Mueve los demás solo para dejarle sitio o para ponerlos en su lugar.
