vim.api.nvim_create_user_command('PermlensExplain', function(options)
  require('permlens').ask('permlens.explain', options.args)
end, { nargs = '+', desc = 'Say what Claude Code does with a call' })

vim.api.nvim_create_user_command('PermlensRules', function()
  require('permlens').ask('permlens.rules')
end, { desc = 'List the rules in force' })
