// An exported test has no performer to read a field again once it is left, so its checks do that.

let lost = null;

async function decideGuarding(elements, check) {
  const field = entry?.field;
  const { loss } = await afterLeaving();
  if (loss) lost = { ...loss, field };
  if (lost && !lost.hasStoppedAction && (await testsALimit({ ...check, isOfField: elements.includes(lost.field) }))) lost = null;
  if (lost) return { holds: false, undecided: true, actual: `that ${lost.name ? `"${lost.name}"` : "a field"}, once left, shows "${lost.actual}"` };
  const answer = await checks.decide(elements, check);
  if (answer.holds && check.read === "entry" && !check.negated) guard(elements[0], check);
  return answer;
}
