"""What do the measures predict? (Morley 2016, chapter 7)"""
