// The scene of scene.py in Bubble Tea over gliderlabs/ssh, as wish wires the two together.
package main

import (
	"crypto/ed25519"
	"fmt"
	"net"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/gliderlabs/ssh"
	gossh "golang.org/x/crypto/ssh"
)

var prompts = map[string]string{"move": "ANN, your move:", "consonant": "ANN, call a consonant:", "answer": "ANN, your answer: "}

type frame struct{}

type model struct {
	state, typed string
	lit, left    int
}

func next() tea.Cmd {
	return tea.Tick(time.Second/15, func(time.Time) tea.Msg { return frame{} })
}

func (m model) Init() tea.Cmd { return nil }

func (m model) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	switch message := message.(type) {
	case frame:
		m.lit, m.left = (m.lit+1)%24, m.left-1
		if m.left > 0 {
			return m, next()
		}
		m.state = "consonant"
	case tea.KeyMsg:
		key := message.String()
		switch {
		case m.state == "answer" && key == "backspace":
			m.typed = ""
		case m.state == "answer":
			m.typed += key
		case m.state == "move" && key == "s":
			m.state, m.left = "spin", 31
			return m, next()
		case m.state == "consonant":
			m.state = "move"
		case key == "a":
			m.state = "answer"
		}
	}
	return m, nil
}

const bar = "\x1b[94m│"

var (
	rule    = "\x1b[94m├" + strings.Repeat("─", 76) + "┤\x1b[0m\n"
	board   = "\x1b[32m   " + strings.Repeat("│█│▒", 12) + "   "
	squares [24][2]string
)

func (m model) square(number int) string {
	if number == m.lit {
		return squares[number][1]
	}
	return squares[number][0]
}

func (m model) View() string {
	var view strings.Builder
	view.WriteString(" BOX OF FORTUNE\n" + rule + bar)
	for n := 0; n < 7; n++ {
		view.WriteString(m.square(n))
	}
	view.WriteString("\n" + rule)
	for n := 0; n < 5; n++ {
		view.WriteString(bar + m.square(23-n) + board + bar + m.square(7+n) + "\n" + rule)
	}
	view.WriteString(bar)
	for n := 18; n > 11; n-- {
		view.WriteString(m.square(n))
	}
	view.WriteString("\n" + rule + "\n\n ANN  Round $0  Total $0\n\n\n\n" + prompts[m.state] + m.typed + "\n")
	return view.String()
}

func main() {
	for n := range squares {
		label := fmt.Sprintf("$%d", 100+50*n)
		squares[n][0] = fmt.Sprintf("\x1b[1;3%dm  %-8s\x1b[0m%s", 2+n%4, label, bar)
		squares[n][1] = fmt.Sprintf("\x1b[30;103m %-9s\x1b[0m%s", "["+label+"]", bar)
	}
	_, key, _ := ed25519.GenerateKey(nil)
	signer, _ := gossh.NewSignerFromKey(key)
	hostKey := func(server *ssh.Server) error { server.AddHostKey(signer); return nil }
	listener, _ := net.Listen("tcp", "127.0.0.1:0")
	fmt.Println(listener.Addr().(*net.TCPAddr).Port)
	ssh.Serve(listener, func(session ssh.Session) {
		program := tea.NewProgram(model{state: "move"}, tea.WithInput(session), tea.WithOutput(session), tea.WithAltScreen())
		go func() {
			<-session.Context().Done()
			program.Send(tea.Quit())
		}()
		program.Start()
	}, hostKey, ssh.PublicKeyAuth(func(ssh.Context, ssh.PublicKey) bool { return true }))
}
