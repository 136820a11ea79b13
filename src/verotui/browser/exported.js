// An exported test has no performer to read a field again once it is left, so its checks do that.

let lost = null;

async function decideGuarding(elements, check) {
  const field = entry?.field;
  const { loss } = await afterLeaving();
  if (loss) lost = { ...loss, field };
  // A check of the field, or of what the page says, is how a limit is tested.
  if (lost && !lost.hasStoppedAction && (elements.includes(lost.field) || (check.find && !check.negated))) lost = null;
  if (lost) return { holds: false, actual: `that ${lost.name ? `"${lost.name}"` : "a field"}, once left, shows "${lost.actual}"` };
  const answer = await checks.decide(elements, check);
  if (answer.holds && check.read === "entry" && !check.negated) guard(elements[0], check);
  return answer;
}
