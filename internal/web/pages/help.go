package pages

func (s *Server) help(v *visit) error {
	languages, err := s.site.Problems.Languages(v.ctx)
	if err != nil {
		return err
	}
	return s.show(v, "help", v.locale.Say("page.help"), languages)
}

func (s *Server) apiReference(v *visit) error {
	return s.show(v, "api", v.locale.Say("page.api"), s.reference)
}
