version: "2"

linters:
  default: standard
  enable: [copyloopvar, depguard, errorlint, nolintlint, revive, unconvert, unparam, usestdlibvars]
  settings:
    errcheck:
      exclude-functions:
        # These write to a buffer, whose Flush reports the error.
        - fmt.Fprintf(*bufio.Writer)
        - fmt.Fprintln(*bufio.Writer)
    depguard:
      # Imports point down the list in docs/architecture.md.
      rules:
        protocol:
          files: ["!**/lsp/*.go"]
          deny:
            - { pkg: go.lsp.dev, desc: only lsp knows the protocol }
        commands:
          files: ["**/lsp/*.go", "**/analysis/**"]
          deny:
            - { pkg: permlens/cmd, desc: it is above }
        analysis:
          files: ["**/analysis/**"]
          deny:
            - { pkg: permlens/lsp, desc: it is above }
        checks:
          files: ["**/analysis/checks/*.go", "!$test"]
          deny:
            - { pkg: permlens/analysis$, desc: it is above }
            - { pkg: permlens/analysis/report, desc: it is above }
        workspace:
          files: ["**/analysis/{workspace,config,examples}/*.go"]
          list-mode: lax
          allow: [permlens/analysis/config, permlens/analysis/permission, permlens/analysis/validate, permlens/analysis/shell, permlens/analysis/jsondoc]
          deny:
            - { pkg: permlens/analysis, desc: it is above }
        permission:
          files: ["**/analysis/permission/*.go"]
          list-mode: lax
          allow: [permlens/analysis/shell, permlens/analysis/glob, permlens/analysis/jsondoc, permlens/analysis/prose]
          deny:
            - { pkg: permlens/analysis, desc: it is above }
        base:
          files: ["**/analysis/{validate,shell,glob,jsondoc,prose,secret}/*.go"]
          list-mode: lax
          allow: [permlens/analysis/jsondoc, permlens/analysis/secret]
          deny:
            - { pkg: permlens/analysis, desc: it is above }
        schema:
          files: ["**/schema/*.go"]
          deny:
            - { pkg: permlens, desc: schema is data }
        offline:
          files: ["!**/cmd/record/*.go", "!$test"]
          deny:
            - { pkg: os/exec, desc: permlens runs nothing }
            - { pkg: net/http, desc: permlens uses no network }
            - { pkg: net$, desc: permlens uses no network }

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
