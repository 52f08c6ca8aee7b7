-- Run by editors/test.sh, which provides the scratch home and the program.
local plugin = vim.fs.dirname(vim.fs.dirname(vim.fs.abspath(arg[0])))
vim.opt.runtimepath:prepend(plugin)
vim.cmd.runtime('plugin/permlens.lua')
if vim.env.LSPCONFIG then
  vim.opt.runtimepath:append(vim.env.LSPCONFIG)
  vim.cmd.runtime('plugin/lspconfig.lua')
  assert(vim.lsp.config.jsonls, 'nvim-lspconfig is not loaded')
end
vim.lsp.enable('permlens')

local function write(name, lines)
  local file = vim.fs.joinpath(vim.env.HOME, name)
  vim.fn.mkdir(vim.fs.dirname(file), 'p')
  vim.fn.writefile(lines, file)
  return file
end

local function expect(what, condition)
  assert(vim.wait(30000, condition, 10), what)
  print('ok: ' .. what .. '\n')
end

local function findings()
  local codes = vim.tbl_map(function(diagnostic) return diagnostic.code end, vim.diagnostic.get(0))
  table.sort(codes)
  return table.concat(codes, ' ')
end

local function floating(text)
  return function()
    local window = vim.b.lsp_floating_preview
    return window and vim.api.nvim_win_is_valid(window)
      and table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true), '\n'):find(text, 1, true) ~= nil
  end
end

vim.cmd.edit(write('app/.claude/settings.json', {
  '{"permissions": {',
  '  "allow": ["Bash(git * main)"],',
  '  "deny": ["Write(.env)"]',
  '}}',
}))
expect('both findings show', function() return findings() == 'path-on-wrong-tool wildcard-before-end' end)

vim.fn.search('git \\*')
vim.lsp.buf.hover()
expect('the hover shows', floating('git push origin main'))

vim.fn.search('Write')
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
expect('the quick fix is applied', function() return vim.fn.getline(3) == '  "deny": ["Edit(.env)"]' and findings() == 'wildcard-before-end' end)

vim.cmd.PermlensExplain('echo a > .env')
expect('a command is tried on the unsaved buffer', floating('deny: echo a > .env'))
vim.cmd.PermlensRules()
expect('the rules are listed', floating('Edit(.env)'))

vim.fn.setline(3, '  "deny": ["Read()"]')
local position = { textDocument = vim.lsp.util.make_text_document_params(), position = { line = 2, character = 17 } }
local items = vim.lsp.get_clients({ name = 'permlens' })[1]:request_sync('textDocument/completion', position, 30000, 0).result.items
expect('anchors are completed', function() return items[3].label == '~/' and items[3].detail:find(vim.env.HOME, 1, true) ~= nil end)
vim.fn.setline(3, '  "deny": []')

write('.claude/settings.json', { '{"permissions": {"deny": ["Bash(git *)"]}}' })
expect('a deny in the user file on disk shows', function() return findings() == 'shadowed' end)

write('app/.claude/permlens.json', { '{"scopes": {"policies/*.json": "managed"}}' })
vim.cmd('hide edit ' .. write('app/policies/team.json', { '{"permissions": {"deny": ["Write(a)"]}}' }))
expect('a file named in scopes is checked', function() return findings() == 'path-on-wrong-tool' end)

for _, name in ipairs({ 'app/.vscode/settings.json', 'app/package.json' }) do
  vim.cmd.edit(write(name, { '{}' }))
  vim.wait(200)
  expect(name .. ' gets nothing', function() return #vim.lsp.get_clients({ bufnr = 0 }) == 0 end)
end

vim.cmd.checkhealth('permlens')
expect('the health check passes', function()
  local report = table.concat(vim.fn.getline(1, '$'), '\n')
  return report:find('measured against', 1, true) and not report:find('ERROR') and not report:find('WARNING')
end)
