package schema

var marketplaces = mapOf(object(
	required("source", "Where it comes from.", marketplaceSource),
	key("installLocation", "Where its copy is kept.", text),
	key("autoUpdate", "Whether it updates itself.", flag),
	key("pluginDigests", "The accepted checksums, by plugin.", mapOf(listOf(text))),
))

var marketplaceSource = either(
	object(
		required("source", "Where it comes from.", oneOf("url")),
		required("url", "The address.", text),
		key("headers", "HTTP headers to send.", mapOf(text)),
		key("headersHelper", "A command that prints HTTP headers to send.", text),
	),
	object(
		required("source", "Where it comes from.", oneOf("github")),
		required("repo", "The GitHub repository, as `owner/name`.", text),
		key("ref", "The branch, tag or commit.", text),
		key("path", "The path.", text),
		key("sparsePaths", "The only folders to check out.", listOf(text)),
		key("skipLfs", "Has no effect any more.", flag),
	),
	object(
		required("source", "Where it comes from.", oneOf("git")),
		required("url", "The address.", text),
		key("ref", "The branch, tag or commit.", text),
		key("path", "The path.", text),
		key("sparsePaths", "The only folders to check out.", listOf(text)),
		key("skipLfs", "Has no effect any more.", flag),
	),
	object(
		required("source", "Where it comes from.", oneOf("npm")),
		required("package", "The npm package.", text),
		key("version", "The version.", text),
		key("registry", "The npm registry to use.", text),
	),
	object(
		required("source", "Where it comes from.", oneOf("file")),
		required("path", "The path.", text),
	),
	object(
		required("source", "Where it comes from.", oneOf("directory")),
		required("path", "The path.", text),
	),
	object(
		required("source", "Where it comes from.", oneOf("skills-dir")),
	),
	object(
		required("source", "Where it comes from.", oneOf("hostPattern")),
		required("hostPattern", "A regular expression for the host.", text),
	),
	object(
		required("source", "Where it comes from.", oneOf("pathPattern")),
		required("pathPattern", "A regular expression for the path.", text),
	),
	object(
		required("source", "Where it comes from.", oneOf("settings")),
		required("name", "The name.", text),
		required("plugins", "The plugins on offer.", listOf(object(
			required("name", "The name.", text),
			required("source", "Where it comes from.", either(
				text,
				object(
					required("source", "Where it comes from.", oneOf("npm")),
					required("package", "The npm package.", text),
					key("version", "The version.", text),
					key("registry", "The npm registry to use.", text),
				),
				object(
					required("source", "Where it comes from.", oneOf("url")),
					required("url", "The address.", text),
					key("ref", "The branch, tag or commit.", text),
					key("sha", "The exact commit.", text),
				),
				object(
					required("source", "Where it comes from.", oneOf("github")),
					required("repo", "The GitHub repository, as `owner/name`.", text),
					key("ref", "The branch, tag or commit.", text),
					key("sha", "The exact commit.", text),
				),
				object(
					required("source", "Where it comes from.", oneOf("git-subdir")),
					required("url", "The address.", text),
					required("path", "The path.", text),
					key("ref", "The branch, tag or commit.", text),
					key("sha", "The exact commit.", text),
				),
				object(
					required("source", "Where it comes from.", oneOf("archive")),
					required("url", "The address.", text),
					key("sha256", "The archive's checksum.", text),
				),
				object(
					required("source", "Where it comes from.", oneOf("command")),
					required("command", "The command to run.", text),
					key("timeout", "How many seconds it may take.", number),
					key("mode", "Which variant applies.", oneOf("copy", "link")),
				),
				object(
					required("source", "Where it comes from.", oneOf("unsupported")),
					key("error", "Why it cannot be used.", text),
				),
			).vitalTag()),
			key("description", "A line that says what it is.", text),
			key("version", "The version.", text),
			key("strict", "Whether the plugin must bring its own manifest.", flag),
			key("engines", "The releases that it works with.", mapOf(anything)),
			key("headers", "HTTP headers to send.", mapOf(text)),
			key("headersHelper", "A command that prints HTTP headers to send.", text),
		))),
		key("owner", "Who looks after it.", object(
			required("name", "The name.", text),
			key("email", "An e-mail address.", text),
			key("url", "The address.", text),
		)),
	),
)
