const node = (id, type, name, x, y, wires, more) => ({ id, z: "greenhouse", type, name, x, y, wires, ...more });
const props = [{ p: "payload" }, { p: "topic", vt: "str" }];
const rules = [{ t: "gt", v: "25", vt: "num" }, { t: "else" }];
const change = [{ t: "set", p: "payload", pt: "msg", to: "open", tot: "str" }];

console.log(JSON.stringify([
  ...["Greenhouse", "Orders", "Night backup"].map((label) => ({ id: label.toLowerCase().replace(" ", ""), type: "tab", label })),
  node("read", "inject", "Read sensor", 130, 80, [["round"]], { props, topic: "temperature", payload: "27.4", payloadType: "num", repeat: "", crontab: "" }),
  node("round", "function", "Round value", 330, 80, [["check", "log"]], { func: "msg.payload = Math.round(msg.payload);\nreturn msg;", outputs: 1 }),
  node("log", "debug", "Log reading", 540, 80, [], { active: true, tosidebar: true, complete: "payload" }),
  node("check", "switch", "Too warm?", 150, 220, [["vent"], ["wait"]], { property: "payload", propertyType: "msg", rules, checkall: "true", outputs: 2 }),
  node("vent", "change", "Open vents", 350, 190, [["state"]], { rules: change }),
  node("wait", "delay", "Wait a while", 350, 260, [["state"]], { pauseType: "delay", timeout: "5", timeoutUnits: "seconds", rate: "1", nbRateUnits: "1", rateUnits: "second", randomFirst: "1", randomLast: "5", randomUnits: "seconds", outputs: 1 }),
  node("state", "debug", "Vent state", 550, 220, [], { active: true, tosidebar: true, complete: "payload" }),
]));
