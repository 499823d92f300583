// Takes the token out of the address bar, where it would be copied, bookmarked or seen on a projector. The server has
// answered it with a login cookie, which is all that later requests need.
{
  const address = new URL(location);
  if (address.searchParams.has("token")) {
    address.searchParams.delete("token");
    history.replaceState(history.state, "", address);
  }
}
