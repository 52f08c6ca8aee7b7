local M = {}

---Runs the program that the LSP configuration names.
---@param ... string
---@return vim.SystemCompleted
function M.run(...)
  local configured = vim.lsp.config.permlens.cmd
  local program = type(configured) == 'table' and configured[1] or 'permlens'
  return vim.system({ program, ... }, { text = true }):wait()
end

---@param text string
local function show(text)
  vim.lsp.util.open_floating_preview(vim.split(text, '\n', { trimempty = true }), 'text', { border = 'single', title = 'permlens' })
end

---Shows the answer to one of the server's commands, for the current buffer as it is now.
---@param command string
---@param ... string
function M.ask(command, ...)
  local client = vim.lsp.get_clients({ name = 'permlens', bufnr = 0 })[1]
  if not client then
    return vim.notify("permlens: open one of Claude Code's settings files first", vim.log.levels.WARN)
  end
  local params = { command = command, arguments = { vim.uri_from_bufnr(0), ... } }
  client:request('workspace/executeCommand', params, function(failure, result)
    if failure then
      return vim.notify('permlens: ' .. failure.message, vim.log.levels.ERROR)
    end
    show(result.text)
  end, 0)
end

return M
