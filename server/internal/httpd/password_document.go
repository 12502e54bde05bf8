package httpd

// This file is what a private server says to somebody who is not in. No page of the game shows any of it.

import (
	_ "embed"
	"html/template"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/httpd/refusal"
	"glimwick/server/internal/text"
)

// These are for programs.
var (
	errPrivate         = refusal.New(http.StatusUnauthorized, "This server is private. Give its password in the header {header}.", "header", PasswordHeader)
	errWrongPassword   = refusal.New(http.StatusUnauthorized, "That is not this server's password.")
	tooManyFromNetwork = text.Msg("Too many wrong passwords from your network.")
	tooManyOverall     = text.Msg("Too many wrong passwords have been tried on this server.")
)

//go:embed password_document.html
var passwordFormSource string

var passwordForm = template.Must(template.New("password").Parse(passwordFormSource))

// sendPasswordForm sends the form in place of the page that was asked for, with no redirect. So once the password is
// accepted, its script (web/src/document/password-form.ts) only has to reload. The form and its link preview are the
// same at every address.
func (p *Pages) sendPasswordForm(c echo.Context, status int) error {
	reader := p.ReaderOf(c)
	title := reader.T(text.Msg("This server is private"))
	var body strings.Builder
	err := passwordForm.Execute(&body, map[string]string{
		"Base": p.config.BasePath, "Name": p.ServerName(), "Title": title,

		"Ask":   reader.T(text.Msg("Enter its password, or open an invite from somebody who plays here. This browser will remember it.")),
		"Label": reader.T(text.Msg("Server password")),
		"Show":  reader.T(text.Msg("Show the password")),
		// Translators: The button that sends the server's password.
		"Submit":   reader.T(text.Msg("Come in")),
		"NoScript": reader.T(needsJavaScript),

		"Wait":     reader.T(text.Msg("Checking…")),
		"Wrong":    reader.T(text.Msg("That is not this server's password.")),
		"Old":      reader.T(text.Msg("This invite no longer works. Ask for a new one, or enter the password.")),
		"TooMany":  reader.T(text.Msg("Too many wrong passwords have been tried. Wait a minute, or ask for an invite.")),
		"NoCookie": reader.T(text.Msg("The server let you in, but this browser did not keep its cookie. Allow cookies for this site, and try again.")),
		"Failed":   reader.T(text.Msg("The server does not answer. Check your connection, and try again.")),
	})
	if err != nil {
		return err
	}
	return p.SendDocument(c, status, Document{Title: title, Body: template.HTML(body.String()), Narrow: true, Script: "password-form"})
}
