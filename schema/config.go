package schema

// ConfigName is the name of permlens's own configuration file, inside a .claude folder.
const ConfigName = "permlens.json"

// Config is the shape of that file.
var Config = object(
	key("$schema", "The JSON Schema that editors use for this file.", text),
	key("expect", "Calls, as `permlens explain` takes them, and how the shared settings must decide them.", object(
		key("deny", "Calls that must be refused.", listOf(text)),
		key("ask", "Calls that must prompt.", listOf(text)),
		key("allow", "Calls that must run without a prompt.", listOf(text)),
	)),
	key("accept", "Findings that you have looked at and decided to keep.", listOf(object(
		required("rule", "The rule, exactly as the settings file has it.", text),
		key("check", "The one check to silence; without it, all are.", text),
		required("reason", "Why the rule stays. It is shown on hover.", text),
	))),
	key("checks", "Another severity for a check, by its ID.", mapOf(oneOf("error", "warning", "info", "hint", "off"))),
	key("scopes", "The scope of settings files kept in unusual places, by gitignore pattern.",
		mapOf(oneOf("managed", "local", "project", "user"))),
)
