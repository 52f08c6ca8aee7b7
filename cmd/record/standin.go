package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"

	"permlens/analysis/recording"
)

// openingPrompt tells the main conversation from those of subagents.
const openingPrompt = "BEGIN-SCENARIO"

type object = map[string]any

// standIn plays the model, which proposes one call a turn, and the scenario's MCP servers.
type standIn struct {
	scenario *recording.Scenario
	mutex    sync.Mutex
	proposed int
}

func callID(index int) string { return fmt.Sprintf("toolu_%d", index) }

func (s *standIn) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request struct {
		ID       json.RawMessage
		Method   string
		Model    string
		Messages []json.RawMessage
	}
	if r.Method != http.MethodPost || json.NewDecoder(r.Body).Decode(&request) != nil {
		w.WriteHeader(http.StatusMethodNotAllowed)
		return
	}
	server, isMCP := strings.CutPrefix(r.URL.Path, "/mcp/")
	switch {
	case isMCP && request.ID == nil:
		w.WriteHeader(http.StatusAccepted)
	case isMCP:
		reply(w, s.mcpAnswer(server, request.Method, request.ID))
	case strings.Contains(r.URL.Path, "count_tokens") || len(request.Messages) == 0:
		reply(w, object{"input_tokens": 1})
	default:
		s.streamTurn(w, request.Model, bytes.Contains(request.Messages[0], []byte(openingPrompt)))
	}
}

func reply(w http.ResponseWriter, body object) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(body) // a lost answer shows as a call without a decision
}

func (s *standIn) mcpAnswer(server, method string, id json.RawMessage) object {
	answer := object{"jsonrpc": "2.0", "id": id}
	switch method {
	case "initialize":
		answer["result"] = object{"protocolVersion": "2025-06-18", "capabilities": object{"tools": object{}},
			"serverInfo": object{"name": server, "version": "1"}}
	case "tools/list":
		var tools []object
		for _, name := range s.scenario.MCP[server] {
			tools = append(tools, object{"name": name, "inputSchema": object{"type": "object"}})
		}
		answer["result"] = object{"tools": tools}
	case "tools/call":
		answer["result"] = object{"content": []object{{"type": "text", "text": "ok"}}}
	default:
		answer["error"] = object{"code": -32601, "message": "unknown method"}
	}
	return answer
}

func (s *standIn) streamTurn(w http.ResponseWriter, model string, isMain bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	block, delta, stop := object{"type": "text", "text": ""}, object{"type": "text_delta", "text": "done"}, "end_turn"
	if isMain && s.proposed < len(s.scenario.Calls) {
		call := s.scenario.Calls[s.proposed]
		input, _ := json.Marshal(call.Input) // it came from JSON
		block = object{"type": "tool_use", "id": callID(s.proposed), "name": call.Tool, "input": object{}}
		delta, stop = object{"type": "input_json_delta", "partial_json": string(input)}, "tool_use"
		s.proposed++
	}
	usage := object{"input_tokens": 1, "output_tokens": 1}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range []object{
		{"type": "message_start", "message": object{"id": fmt.Sprintf("msg_%d_%s", s.proposed, stop), "type": "message",
			"role": "assistant", "model": model, "content": []object{}, "usage": usage}},
		{"type": "content_block_start", "index": 0, "content_block": block},
		{"type": "content_block_delta", "index": 0, "delta": delta},
		{"type": "content_block_stop", "index": 0},
		{"type": "message_delta", "delta": object{"stop_reason": stop}, "usage": usage},
		{"type": "message_stop"},
	} {
		data, _ := json.Marshal(event)
		_, _ = fmt.Fprintf(w, "event: %s\ndata: %s\n\n", event["type"], data)
	}
}
