// A call such as `tower(2, A, B, C)` stays on one line, if a line can hold it.

#let call-pattern = regex("^[\\w.:]+\\(.*\\)$")
#let is-call(text) = call-pattern in text
#let call-width(text, at) = text.clusters().len() * 0.55 * at.size
