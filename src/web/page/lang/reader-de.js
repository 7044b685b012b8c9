/** The reader's faults and notes in German, by their codes. The engine words them in English. */

/** @type {Record<string, string | undefined>} */
export const readerDe = {
  "game-over": "Die Partie ist schon zu Ende ({0}).",
  "not-a-move": "Das ist kein Zug. Schreibe ihn wie 1:1, 4:2-4:3*6:6 oder b4-c4xf2.",
  "no-such-point": "{0} ist kein Punkt des Bretts.",
  "digit-first": "Der Buchstabe eines Punkts steht vor seiner Ziffer, wie in d6.",
  "score-or-point":
    "Das kann ein Ergebnis oder ein Punkt sein. Schreibe 1-0, 0-1, 1/2-1/2 oder d6.",
  misnumbered: "Diese Nummer passt nicht zu den Zügen davor. Fehlt einer, oder ist einer zu viel?",
  unnumbered: "Die Nummer dieses Zugs fehlt.",
  "wrong-colour": "Das soll ein Zug von {0} sein, aber {0} ist nicht am Zug.",
  "unclear-capture":
    "Das ist entweder der Stein, den die Mühle nimmt, oder der nächste Zug. Setze ein x vor genommene Steine.",
  "words-among-moves": "Diese Wörter stehen zwischen Zügen. Setze Anmerkungen in {Klammern}.",
  "position-in-text":
    "Das sieht nach einer Stellung aus. Gib sie als Stellungstext oder FEN in einer eigenen Zeile an.",
  "after-result": "Das steht hinter dem Ergebnis.",
  "result-conflict": "Das Ergebnis lautet {0}, aber die Züge oder Kopfzeilen ergeben {1}.",
  unclosed: "Kein {0} schließt diese Klammer.",
  unopened: "Kein {0} öffnet diese Klammer.",
  "stray-variation": "Diese Klammern folgen auf keinen Zug, und Punkte schreibt man nicht so.",
  "bad-position": "Das ist keine gültige Stellung.",
  "bad-tag": "Diese Kopfzeile hat keinen gültigen Wert.",
  "unknown-variant": "Die Spielart {0} kennt muehle nicht.",
  "other-format": "Dieses Format liest muehle nicht ({0}).",
  "newer-format": "Das hat ein neueres muehle geschrieben. Aktualisiere, um es zu lesen.",
  "grid-or-playok":
    'Das passt als Rasterpunkte und als Punkte von PlayOK. Schreibe 1:1 für 11, oder ergänze [Site "PlayOK"].',
  "one-game-or-several":
    "Das kann die Partie fortsetzen oder eine neue beginnen. Nummeriere die Züge, oder setze * darüber.",
  "no-game": "Hier und danach beginnt keine Partie.",
  "several-games": "Es wird nur eine Partie erwartet.",
  "cut-off": "Die Partie bricht vor ihrem Ergebnis ab.",
  "line-too-long": "Die Zeile ist zu lang.",
  "game-too-long": "Die Partie ist zu lang.",
  "too-deep": "Die Varianten sind zu tief verschachtelt.",
  "not-text": "Das ist kein Text in UTF-8, UTF-16 mit Kennung oder Windows-1252.",
  unreadable: "Ab hier lässt sich nichts mehr lesen.",
  "assumed-rules": "Es sind keine Regeln genannt; angenommen: {0}.",
  "assumed-playok": "Gelesen als die Punkte 1 bis 24 von PlayOK.",
  "assumed-new-game": "Das kann die Partie nicht fortsetzen und gilt daher als Beginn einer neuen.",
  "kept-as-comment": "Als Kommentar gelesen, nicht als Züge.",
  "bad-variation": "Die Variante ist fehlerhaft und bleibt als Kommentar erhalten.",
  "repetition-ignored": "Eine Stellung steht zum dritten Mal da, aber die Partie endet dort nicht.",
};
